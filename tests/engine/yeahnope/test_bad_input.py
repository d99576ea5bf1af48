import pytest

from engine.yeahnope.actions import (
    Answer,
    AnswerAhead,
    DrawAgain,
    GoOut,
    Mark,
    Pass,
    PickTile,
    PlayCard,
    Refused,
    Seal,
    Skip,
    StayIn,
    Tell,
)
from tests.support.rules.yeahnope import ADA, BEN, CLEO, Evening

STORYTELLERS = [
    PlayCard(0, 1, 0),
    DrawAgain(0, 1),
    Answer(0, 1, True),
    Pass(0, 1),
    AnswerAhead(0),
    Mark(0, 5),
    Seal(0),
]
GUESSERS = [PickTile(0, 1, 5), StayIn(0, 1), GoOut(0, 1)]


@pytest.mark.parametrize("action", [*STORYTELLERS, Tell(0, "Mine"), Skip(0)], ids=repr)
def test_a_guesser_cannot_use_the_storytellers_buttons(action):
    assert Evening.after_yeahs(1).act(BEN, action) is Refused.NOT_STORYTELLER


@pytest.mark.parametrize("action", GUESSERS, ids=repr)
def test_the_storyteller_cannot_guess(action):
    assert Evening.after_yeahs(1).act(ADA, action) is Refused.OWN_STORY


@pytest.mark.parametrize("action", GUESSERS, ids=repr)
def test_nothing_counts_from_somebody_already_out(action):
    evening = Evening.after_yeahs(1)
    evening.go_out(BEN)
    assert evening.act(BEN, action) is Refused.ALREADY_OUT


@pytest.mark.parametrize("action", [*STORYTELLERS, *GUESSERS], ids=repr)
def test_a_button_of_the_last_story_is_told_that_it_is_over(action):
    evening = Evening()
    evening.play_story(yeahs=1)
    assert {evening.act(player, action) for player in (ADA, BEN)} == {Refused.STORY_OVER}


def test_a_button_of_the_last_tile_does_not_count_for_the_next():
    evening = Evening.after_yeahs(2)
    evening.pick(5, BEN, CLEO)
    stale = [evening.act(BEN, action) for action in GUESSERS]
    assert {*stale, evening.act(ADA, Answer(0, 1, True))} == {Refused.STEP_OVER}


def test_a_sealed_answer_cannot_be_changed_or_passed():
    evening = Evening.after_yeahs(1)
    evening.pick(5, BEN, CLEO)
    evening.answer(True)
    assert {evening.answer(False), evening.act(ADA, Pass(0, 1))} == {Refused.SEALED}


def test_there_is_no_answering_or_staying_before_a_tile_is_chosen():
    evening = Evening.after_yeahs(1)
    assert {evening.answer(True), evening.act(BEN, StayIn(0, 1))} == {Refused.NO_TILE_YET}


@pytest.mark.parametrize("number", [-1, 12, 10**30])
def test_a_story_card_or_tile_that_does_not_exist_is_refused(number):
    evening = Evening()
    refusals = {evening.play_card(number), evening.act(ADA, DrawAgain(number, 1))}
    evening.play_card()
    evening.act(ADA, AnswerAhead(0))
    refusals |= {evening.pick(number, BEN), evening.act(ADA, Mark(0, number))}
    assert refusals == {Refused.UNKNOWN}
