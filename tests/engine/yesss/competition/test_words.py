import pytest

from engine.yesss.competition.actions import (
    Refused,
    Say,
)
from engine.yesss.competition.state import Ending, Reveal
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE, Position


def picked():
    game = Position()
    game.pick(ADA)
    return game


def test_everybody_but_speaker_and_selector_votes():
    assert Position(5).speak(ADA).of(ADA).voters == (CLEO, DEV, EVE)


def test_the_word_is_tidied():
    assert Position().speak(ADA, " “Orchestra!” ").of(ADA).word == "Orchestra"


@pytest.mark.parametrize("text", ["two words", "red", "twelve", "24", ""])
def test_a_refused_word_leaves_another_try(text):
    game = picked()
    assert (game.say(ADA, text), game.say(ADA, "band")) == (Refused.BAD_WORD, None)


def test_a_colour_counts_in_the_languages_of_the_action():
    assert picked().say(ADA, "rouge", ("en", "fr")) is Refused.BAD_WORD


def test_a_word_stands():
    assert Position().speak(ADA).say(ADA, "band") is Refused.ALREADY_SAID


def test_only_the_speaker_speaks_and_only_after_the_pick():
    assert picked().on(ADA, ADA, Say, "band", ()) is Refused.NOT_YOURS
    assert Position().say(ADA) is Refused.NOT_YOURS


def test_with_no_word_in_time_the_pair_is_shown_and_scores_nothing():
    game = picked().miss(BEN, "word")
    assert (game.of(ADA).reveal, game.scores) == (Reveal(Ending.NO_WORD, game.of(ADA).pair), {})
