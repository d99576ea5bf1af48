from engine.table import Presence
from engine.yeahnope.actions import Pass, Refused, Skip, Tell, Vote
from engine.yeahnope.state import Kind
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, Evening


def ada_and_ben_tied():
    evening = Evening(4)
    for evening.at in range(2):
        evening.play_story()
    evening.time_out(CLEO, DEV)
    return evening


def voting():
    evening = ada_and_ben_tied()
    evening.tell_stories()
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


def test_those_who_are_not_tied_vote_once_the_stories_are_told_or_their_time_is_up():
    evening = ada_and_ben_tied()
    evening.act(ADA, Tell(0, "Once"))
    evening.time_out(BEN)
    assert evening.owing == [(player, Kind.VOTE) for player in (CLEO, DEV)]


def test_nobody_votes_before_the_stories():
    assert ada_and_ben_tied().act(CLEO, Vote(ADA)) is Refused.NO_VOTE


def test_a_vote_is_for_somebody_else_in_the_tie():
    evening = voting()
    assert evening.act(ADA, Vote(BEN)) is Refused.NO_VOTE
    assert evening.act(DEV, Vote(CLEO)) is Refused.NOT_TIED


def test_when_all_are_tied_all_vote_and_not_for_themselves():
    evening = Evening.tied()
    evening.tell_stories()
    assert evening.owing == [(player, Kind.VOTE) for player in (ADA, BEN, CLEO)]
    assert evening.act(ADA, Vote(ADA)) is Refused.OWN_VOTE


def test_the_best_story_wins_and_changes_no_score():
    evening = voting()
    vote(evening, (CLEO, BEN), (DEV, BEN))
    assert (evening.outcome.winners, evening.scores) == ((BEN,), [1, 1, 0, 0])


def test_a_vote_can_be_changed_until_the_last_is_in():
    evening = voting()
    vote(evening, (CLEO, BEN), (CLEO, ADA), (DEV, ADA))
    assert evening.outcome.winners == (ADA,)


def test_a_tied_vote_is_a_shared_win():
    evening = voting()
    vote(evening, (CLEO, BEN), (DEV, ADA))
    assert evening.outcome.winners == (ADA, BEN)


def test_a_missed_vote_is_an_abstention():
    evening = voting()
    vote(evening, (CLEO, BEN))
    evening.time_out(DEV)
    assert evening.outcome.winners == (BEN,)


def test_the_votes_are_erased_at_the_end():
    evening = voting()
    vote(evening, (CLEO, BEN), (DEV, BEN))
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
    evening.tell_stories()
    vote(evening, (ADA, BEN), (BEN, ADA), (CLEO, ADA))
    assert evening.outcome.winners == (ADA,)


def test_case_42_nobody_wins_when_nobody_has_scored():
    evening = Evening(3)
    for evening.at in range(3):
        evening.play_card()
        evening.time_out(*evening.story.inside)
    assert (evening.owing, evening.state.winners) == ([], ())


def tied_after_a_pass():
    """Ada, who passed, has her point from Ben's story. Cleo has hers from a NOPE."""
    evening = Evening(3)
    evening.play_card()
    evening.pick(0, BEN, CLEO)
    evening.act(ADA, Pass(0, 0))
    evening.at = 1
    evening.play_card()
    evening.time_out(CLEO)
    evening.play_tile(0, yeah=True)
    evening.go_out(ADA)
    evening.at = 2
    evening.play_story()
    assert evening.scores == [1, 0, 1]
    return evening


def test_case_42_a_passed_story_is_not_asked_for():
    assert tied_after_a_pass().owing == [(CLEO, Kind.STORY)]


def test_a_passed_card_is_not_on_the_ballot():
    evening = tied_after_a_pass()
    evening.tell_stories()
    cards = evening.view(BEN).ballot.cards
    assert (len(cards[ADA]), len(cards[CLEO])) == (0, 1)


def test_with_no_story_told_the_win_is_shared_without_a_vote():
    evening = ada_and_ben_tied()
    evening.skip_stories()
    assert (evening.owing, evening.state.winners) == ([], (ADA, BEN))


def test_the_tied_do_not_vote_in_the_place_of_others_who_are_away():
    evening = ada_and_ben_tied()
    for player in (CLEO, DEV):
        evening.set_presence(player, Presence.AWAY)
    evening.tell_stories()
    assert evening.state.winners == (ADA, BEN)


def test_nobody_wins_with_no_points_when_the_only_scorer_has_left():
    evening = Evening(4)
    evening.play_story()
    evening.set_presence(ADA, Presence.GONE)
    for evening.at in (1, 2, 3):
        evening.play_card()
        evening.time_out(*evening.story.inside)
    assert evening.state.winners == ()
