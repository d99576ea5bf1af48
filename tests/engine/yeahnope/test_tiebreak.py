from engine.table import Presence
from engine.yeahnope.actions import Refused, Skip, Tell, Vote
from engine.yeahnope.state import Kind
from tests.engine.yeahnope.evening import ADA, BEN, CLEO, DEV, Evening


def ada_and_ben_tied():
    evening = Evening(4)
    for evening.at in range(2):
        evening.play_story()
    evening.time_out(CLEO, DEV)
    return evening


def voting():
    evening = ada_and_ben_tied()
    evening.skip_stories()
    return evening


def vote(evening, *ballots):
    for voter, storyteller in ballots:
        evening.act(voter, Vote(storyteller))


def test_the_tied_get_time_for_their_untold_stories():
    assert ada_and_ben_tied().owing == [(ADA, Kind.STORY), (BEN, Kind.STORY)]


def test_a_skipped_story_is_still_untold_and_a_told_one_is_not():
    evening = Evening(3)
    for evening.at in range(2):
        evening.play_story()
    evening.act(ADA, Skip(0))
    evening.act(BEN, Tell(1, "Once"))
    evening.time_out(CLEO)
    assert evening.owing == [(ADA, Kind.STORY)]


def test_several_untold_stories_share_one_moves_time():
    evening = Evening(3, rounds=2)
    for evening.at in range(6):
        evening.play_story()
    move = evening.move_of(ADA)
    evening.act(ADA, Tell(0, "Once"))
    assert evening.move_of(ADA) == move


def test_everybody_votes_once_the_stories_are_told_or_their_time_is_up():
    evening = ada_and_ben_tied()
    evening.act(ADA, Tell(0, "Once"))
    evening.time_out(BEN)
    assert evening.owing == [(player, Kind.VOTE) for player in (ADA, BEN, CLEO, DEV)]


def test_nobody_votes_before_the_stories():
    assert ada_and_ben_tied().act(CLEO, Vote(ADA)) is Refused.NO_VOTE


def test_a_vote_is_for_somebody_else_in_the_tie():
    evening = voting()
    assert evening.act(ADA, Vote(ADA)) is Refused.OWN_VOTE
    assert evening.act(ADA, Vote(CLEO)) is Refused.NOT_TIED


def test_the_best_story_wins_and_changes_no_score():
    evening = voting()
    vote(evening, (ADA, BEN), (BEN, ADA), (CLEO, BEN), (DEV, BEN))
    assert (evening.outcome.winners, evening.scores) == ((BEN,), [1, 1, 0, 0])


def test_a_vote_can_be_changed_until_the_last_is_in():
    evening = voting()
    vote(evening, (ADA, BEN), (BEN, ADA), (CLEO, BEN), (CLEO, ADA), (DEV, ADA))
    assert evening.outcome.winners == (ADA,)


def test_a_tied_vote_is_a_shared_win():
    evening = voting()
    vote(evening, (ADA, BEN), (BEN, ADA), (CLEO, BEN), (DEV, ADA))
    assert evening.outcome.winners == (ADA, BEN)


def test_a_missed_vote_is_an_abstention():
    evening = voting()
    vote(evening, (CLEO, BEN))
    evening.time_out(ADA, BEN, DEV)
    assert evening.outcome.winners == (BEN,)


def test_the_votes_are_erased_at_the_end():
    evening = voting()
    vote(evening, (ADA, BEN), (BEN, ADA), (CLEO, BEN), (DEV, BEN))
    assert evening.state.tiebreak.votes == {}


def test_the_last_of_the_tied_to_stay_wins():
    evening = voting()
    evening.set_presence(ADA, Presence.GONE)
    assert evening.outcome.winners == (BEN,)


def test_a_leader_who_returns_during_the_tie_break_wins_on_points():
    evening = Evening(4)
    for evening.at, yeahs in enumerate((2, 0, 0)):
        evening.play_story(yeahs)
    evening.set_presence(ADA, Presence.GONE)
    evening.time_out(DEV)
    assert evening.state.tiebreak.tied == (BEN, CLEO)
    evening.set_presence(ADA, Presence.HERE)
    assert (evening.outcome.winners, evening.scores) == ((ADA,), [3, 1, 1, 0])
    assert "Ada wins!" in evening.screens.result(evening.view(None), evening.scene(None))


def test_one_of_the_tied_who_leaves_and_returns_is_in_the_tie_again():
    evening = Evening.tied()
    evening.set_presence(ADA, Presence.GONE)
    evening.set_presence(ADA, Presence.HERE)
    evening.skip_stories()
    vote(evening, (ADA, BEN), (BEN, ADA), (CLEO, ADA))
    assert evening.outcome.winners == (ADA,)


def test_a_newcomer_is_no_part_of_a_tie_with_no_points():
    evening = Evening(3)
    for evening.at in range(3):
        evening.play_card()
        evening.time_out(*evening.story.inside)
    evening.set_presence(DEV, Presence.HERE)
    assert evening.state.tiebreak.tied == (ADA, BEN, CLEO)
