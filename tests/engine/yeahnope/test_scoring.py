from engine.yeahnope.actions import Pass
from engine.yeahnope.state import Ending
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, Evening


def test_the_rulebook_example_scores_1_2_0_0_and_3():
    katya, trixie, bianca, saskia, sasha = range(1, 6)
    evening = Evening.after_yeahs(1, players=5)
    evening.go_out(trixie)
    evening.play_tile(1, yeah=True)
    evening.go_out(bianca)
    evening.play_tile(2, yeah=False)
    scores = evening.state.table.scores
    assert [scores[p] for p in (trixie, bianca, saskia, sasha, katya)] == [1, 2, 0, 0, 3]


def test_a_nope_on_the_first_tile_gives_the_storyteller_one_point():
    evening = Evening()
    evening.play_story()
    assert evening.scores == [1, 0, 0, 0]


def test_points_are_written_down_as_soon_as_a_guesser_gets_out():
    evening = Evening.after_yeahs(2)
    evening.go_out(BEN)
    assert evening.scores == [0, 2, 0, 0]


def test_the_storyteller_gets_nothing_when_all_get_out_before_a_sealed_nope():
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO)
    evening.answer(False)
    evening.go_out(BEN, CLEO, DEV)
    assert (evening.story.ending, evening.scores) == (Ending.ALL_OUT, [0, 1, 1, 1])


def test_twelve_yeahs_give_twelve_points_to_everybody_still_in():
    evening = Evening.after_yeahs(11)
    evening.go_out(BEN)
    evening.play_tile(11, yeah=True)
    assert (evening.story.ending, evening.scores) == (Ending.ALL_YEAH, [0, 11, 12, 12])


def test_a_pass_gives_everybody_still_in_the_points_so_far():
    evening = Evening.after_yeahs(2)
    evening.pick(5, BEN, CLEO)
    evening.act(ADA, Pass(0, 2))
    assert evening.scores == [0, 2, 2, 2]


def test_a_stopped_game_scores_nobody_twice():
    evening = Evening.after_yeahs(2)
    evening.go_out(BEN)
    evening.take(evening.game.stop(evening.state, evening.now_ms))
    assert evening.scores == [0, 2, 2, 2]


def test_nobody_wins_with_no_points():
    evening = Evening(3)
    evening.time_out(ADA, BEN, CLEO)
    assert evening.outcome.winners == ()
