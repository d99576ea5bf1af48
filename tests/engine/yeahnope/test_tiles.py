from engine.yeahnope.actions import Refused
from engine.yeahnope.state import Kind
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, EVE, Evening


def test_a_majority_chooses_the_tile_without_waiting_for_the_rest():
    evening = Evening.after_yeahs(0)
    evening.pick(7, CLEO, DEV)
    assert (evening.story.tile, evening.owing) == (7, [(ADA, Kind.ANSWER)])


def test_half_is_no_majority():
    evening = Evening.after_yeahs(0, players=5)
    evening.pick(7, BEN, CLEO)
    assert evening.story.tile is None


def test_a_pick_can_be_changed():
    evening = Evening.after_yeahs(0)
    evening.pick(3, BEN)
    evening.pick(7, CLEO)
    evening.pick(7, BEN)
    assert evening.story.tile == 7


def test_with_no_majority_the_guesser_to_the_storytellers_left_decides():
    evening = Evening.after_yeahs(0, players=5, first=CLEO)
    evening.pick(1, ADA, BEN)
    evening.pick(2, EVE)
    evening.pick(3, DEV)
    assert evening.story.tile == 3


def test_a_neighbour_who_is_out_does_not_decide():
    evening = Evening.after_yeahs(1)
    evening.pick(4, BEN)
    evening.go_out(BEN)
    evening.pick(6, DEV)
    evening.pick(5, CLEO)
    assert evening.story.tile == 5


def test_the_majority_is_of_those_still_in():
    evening = Evening.after_yeahs(1, players=5)
    evening.pick(7, BEN, CLEO)
    evening.go_out(EVE)
    assert evening.story.tile == 7


def test_a_played_tile_cannot_be_picked_again():
    assert Evening.after_yeahs(1).pick(0, BEN) is Refused.TILE_PLAYED


def test_a_chosen_tile_cannot_be_changed():
    evening = Evening.after_yeahs(0)
    evening.pick(7, BEN, CLEO)
    assert evening.pick(3, DEV) is Refused.TILE_CHOSEN


def test_the_played_tiles_are_turned_over_for_the_next_story():
    evening = Evening()
    evening.play_story(yeahs=2)
    first, second = evening.state.stories
    assert first.faces ^ second.faces == 0b111


def test_side_by_side_each_played_tile_is_turned_once_for_the_next_round():
    evening = Evening(3, rounds=2, order="together")
    for evening.at, yeahs in enumerate((0, 1, 1)):
        evening.play_story(yeahs)
    faces = [story.faces ^ evening.state.stories[0].faces for story in evening.state.stories]
    assert faces == [0, 0, 0, 0b11, 0b11, 0b11]
