import pytest

from engine.table import Presence
from engine.yeahnope.actions import Pass, Refused
from engine.yeahnope.state import Ending, Kind, Phase
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, EVE, Evening


def test_a_storyteller_with_no_card_in_time_is_skipped():
    evening = Evening()
    evening.time_out(ADA)
    assert (evening.owing, evening.scores) == ([(BEN, Kind.CARD)], [0, 0, 0, 0])


def test_a_guesser_who_misses_a_deadline_goes_out_with_the_points_so_far():
    evening = Evening.after_yeahs(2)
    evening.time_out(CLEO)
    assert (evening.story.inside, evening.scores) == ((BEN, DEV), [0, 0, 2, 0])


def test_no_answer_in_time_gives_everybody_still_in_the_points_so_far():
    evening = Evening.after_yeahs(2)
    evening.pick(5, BEN, CLEO)
    evening.time_out(ADA)
    assert evening.scores == [0, 2, 2, 2]


def test_a_pass_leaves_the_very_same_game_as_no_answer():
    passed, silent = Evening.after_yeahs(1), Evening.after_yeahs(1)
    for evening in (passed, silent):
        evening.pick(5, BEN, CLEO)
    passed.act(ADA, Pass(0, 1))
    silent.time_out(ADA)
    assert passed.state == silent.state and not passed.events


def test_a_storyteller_who_leaves_takes_a_sealed_nope_along():
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO)
    evening.answer(False)
    evening.set_presence(ADA, Presence.GONE)
    assert (evening.story.ending, evening.scores) == (Ending.UNANSWERED, [0, 1, 1, 1])


def test_the_step_ends_at_once_when_the_last_undecided_guesser_leaves():
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO)
    evening.answer(True)
    evening.set_presence(DEV, Presence.GONE)
    assert (evening.story.phase, evening.scores) == (Phase.SUSPENSE, [0, 0, 0, 1])


def test_the_tile_is_chosen_at_once_when_the_last_guesser_without_a_pick_leaves():
    evening = Evening.after_yeahs(0)
    evening.pick(5, BEN)
    evening.pick(6, CLEO)
    evening.set_presence(DEV, Presence.GONE)
    assert evening.story.tile == 5


def test_the_storyteller_owes_nothing_while_the_guessers_stall():
    evening = Evening.after_yeahs(0)
    for guesser in (BEN, CLEO, DEV):
        assert ADA not in dict(evening.owing)
        evening.time_out(guesser)
    assert evening.story.ending is Ending.ALL_OUT


def test_absent_guessers_hold_a_tile_up_for_one_deadline():
    evening = Evening.after_yeahs(1, players=6)
    evening.pick(5, BEN, CLEO)
    for move in evening.game.owed(evening.state):
        evening.miss(move)
    assert evening.owing == [(ADA, Kind.ANSWER)]


def test_nobody_waits_for_a_guesser_who_went_away_after_picking():
    evening = Evening.after_yeahs(0)
    evening.pick(0, BEN)
    evening.set_presence(BEN, Presence.AWAY)
    evening.pick(0, CLEO)
    evening.answer(True)
    evening.reveal()
    assert (evening.story.inside, evening.scores) == ((CLEO, DEV), [0, 1, 0, 0])


def test_nobody_waits_for_the_answer_of_a_storyteller_who_is_away():
    evening = Evening.after_yeahs(1)
    evening.set_presence(ADA, Presence.AWAY)
    evening.pick(5, BEN, CLEO)
    assert evening.story.ending is Ending.UNANSWERED


def test_a_player_who_is_away_neither_tells_nor_guesses():
    evening = Evening()
    evening.set_presence(BEN, Presence.AWAY)
    evening.play_story()
    following = evening.state.stories[1]
    assert (following.storyteller, following.inside) == (CLEO, (DEV, ADA))


def test_a_newcomer_guesses_from_the_next_story():
    evening = Evening.after_yeahs(0)
    evening.set_presence(EVE, Presence.HERE)
    assert evening.pick(0, EVE) is Refused.NOT_IN_STORY
    evening.play_tile(0, yeah=False)
    assert EVE in evening.state.stories[1].inside


def test_two_players_finish_their_story_and_then_wait_for_a_third():
    evening = Evening.after_yeahs(0, players=3)
    evening.set_presence(CLEO, Presence.GONE)
    assert not evening.game.stalled(evening.state)
    evening.play_tile(0, yeah=False)
    assert evening.game.stalled(evening.state) and not evening.owing
    evening.set_presence(DEV, Presence.HERE)
    assert evening.owing == [(BEN, Kind.CARD)]


def test_a_game_with_nothing_left_to_play_ends_however_few_are_here():
    evening = Evening(3)
    evening.play_story()
    evening.at = 1
    evening.play_card()
    evening.set_presence(CLEO, Presence.GONE)
    evening.play_tile(0, yeah=True)
    evening.go_out(ADA)
    assert evening.outcome.winners == (ADA,)


def test_case_37_a_guesser_who_stayed_in_does_not_escape_the_nope_by_leaving():
    evening = Evening.after_yeahs(2)
    evening.pick(5, BEN, CLEO, DEV)
    evening.set_presence(BEN, Presence.GONE)
    evening.answer(False)
    evening.reveal()
    assert evening.scores == [3, 0, 0, 0]


def test_a_leaver_goes_out_with_the_points_so_far_when_their_move_would_come():
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO, DEV)
    evening.set_presence(BEN, Presence.GONE)
    evening.answer(True)
    evening.reveal()
    assert (evening.story.inside, evening.scores) == ((CLEO, DEV), [0, 2, 0, 0])


def test_the_first_storyteller_does_not_get_to_tell_last_by_leaving_and_returning():
    evening = Evening(4, rounds=2)
    evening.time_out(ADA)
    evening.set_presence(ADA, Presence.GONE)
    evening.set_presence(ADA, Presence.HERE)
    evening.time_out(BEN, CLEO, DEV)
    assert evening.owing == [(ADA, Kind.CARD)]


def test_a_round_opens_to_the_left_of_a_first_storyteller_who_has_left():
    evening = Evening(4, rounds=2, first=CLEO)
    evening.set_presence(CLEO, Presence.GONE)
    evening.time_out(DEV, ADA, BEN)
    assert evening.owing == [(DEV, Kind.CARD)]


def test_case_41_a_stopped_game_gives_those_still_in_the_points_so_far():
    evening = Evening.after_yeahs(2)
    evening.take(evening.game.stop(evening.state, evening.now_ms))
    assert (evening.scores, evening.outcome.winners) == ([0, 2, 2, 2], (BEN, CLEO, DEV))


@pytest.mark.parametrize("sealed", [True, False])
def test_a_sealed_answer_counts_for_nothing_in_a_stopped_game(sealed):
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO, DEV)
    evening.answer(sealed)
    evening.take(evening.game.stop(evening.state, evening.now_ms))
    assert evening.scores == [0, 1, 1, 1]
