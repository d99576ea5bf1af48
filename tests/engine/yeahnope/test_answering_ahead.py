import msgspec
import pytest

from engine.table import Presence
from engine.yeahnope.actions import AnswerAhead, Mark, Refused, Seal
from engine.yeahnope.state import Kind
from tests.support.rules.yeahnope import ADA, BEN, CLEO, DEV, Evening


def mark(evening, *tiles, seal=True):
    evening.act(ADA, AnswerAhead(0))
    for tile in tiles:
        evening.act(ADA, Mark(0, tile))
    if seal:
        evening.act(ADA, Seal(0))
    return evening


def guess(evening, *tiles):
    for tile in tiles:
        evening.pick(tile, BEN, CLEO, DEV)
        evening.reveal()


def test_the_others_play_the_whole_story_without_the_storyteller():
    evening = mark(Evening.after_yeahs(0), 3, 8)
    evening.set_presence(ADA, Presence.AWAY)
    guess(evening, 8, 3, 5)
    assert (evening.story.yeahs, evening.scores) == ((8, 3), [3, 0, 0, 0])


def test_a_second_tap_takes_a_mark_off():
    assert mark(Evening.after_yeahs(0), 3, 8, 3).story.marks == (8,)


def test_marks_count_only_once_sealed():
    evening = mark(Evening.after_yeahs(0), 3, seal=False)
    evening.pick(3, BEN, CLEO)
    assert evening.owing == [(ADA, Kind.ANSWER)]


def test_sealing_answers_the_tile_that_is_waiting():
    evening = Evening.after_yeahs(0)
    evening.pick(3, BEN, CLEO)
    mark(evening, 3).reveal()
    assert evening.story.yeahs == (3,)


def test_sealing_leaves_an_answer_already_given():
    evening = Evening.after_yeahs(1)
    evening.pick(3, BEN, CLEO)
    evening.answer(True)
    assert mark(evening).story.answer is True


def test_sealed_marks_cannot_be_changed():
    assert mark(Evening.after_yeahs(0), 3).act(ADA, Mark(0, 4)) is Refused.SEALED


@pytest.mark.parametrize(
    "ending",
    [
        lambda evening: evening.go_out(BEN, CLEO, DEV),
        lambda evening: evening.set_presence(ADA, Presence.GONE),
        lambda evening: evening.take(evening.game.stop(evening.state, evening.now_ms)),
    ],
    ids=["all out", "the storyteller leaves", "the game is stopped"],
)
def test_what_is_stored_after_a_story_does_not_depend_on_unrevealed_answers(ending):
    def stored(*true_tiles):
        evening = mark(Evening.after_yeahs(0), *true_tiles)
        guess(evening, 0)
        evening.pick(1, BEN, CLEO)
        during = msgspec.json.encode(evening.state)
        ending(evening)
        return during, msgspec.json.encode(evening.state)

    (during, after), (other_during, other_after) = stored(0, 1, 7), stored(0, 9)
    assert during != other_during and after == other_after


def test_a_nope_erases_the_other_marks():
    evening = mark(Evening.after_yeahs(0), 3, 8)
    guess(evening, 5)
    stored = msgspec.json.decode(msgspec.json.encode(evening.story))
    assert not {"marks", "answer"} & stored.keys()
