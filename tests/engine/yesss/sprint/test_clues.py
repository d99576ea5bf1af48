import pytest

from engine.yesss.sprint.actions import Complete, Discard, Pick, Refused, Say, TakeBack
from engine.yesss.sprint.state import Clue, Fate
from tests.support.rules.sprint import GAME, Team


def test_a_clue_is_a_tidied_word_and_a_pair():
    team = Team(2)
    team.say(1, "“Moon!”", 24)
    assert team.state.clues == (Clue(1, "Moon", (2, 4)),)


@pytest.mark.parametrize(
    ("action", "refused"),
    [
        (Say("two words", (2, 4), ("en",)), Refused.NOT_A_WORD),
        (Say("rouge", (2, 4), ("en", "fr")), Refused.NOT_A_WORD),
        (Say("moon", (2, 2), ("en",)), Refused.NOT_A_PAIR),
        (Say("moon", (2, 8), ("en",)), Refused.NOT_A_PAIR),
    ],
)
def test_a_clue_keeps_the_rules_whoever_sends_it(action, refused):
    assert Team(2).act(1, action) is refused


def test_a_word_alone_becomes_a_clue_with_two_taps():
    team = Team(2)
    team.say(1, "moon")
    team.act(1, Pick(0, 4))
    assert team.ruler(2) is None
    team.act(1, Pick(0, 2))
    assert team.state.clues == (Clue(1, "moon", (2, 4)),)


def test_a_word_alone_becomes_a_clue_with_typed_digits():
    team = Team(2)
    team.say(1, "moon")
    team.act(1, Complete(0, (2, 4)))
    assert team.ruler(2) == "moon"


def test_a_new_word_replaces_a_draft():
    team = Team(2)
    team.say(1, "mon")
    team.say(1, "moon")
    assert team.act(1, Pick(0, 2)) is Refused.NO_DRAFT
    assert team.state.hands[1].draft.word == "moon"


def test_a_cancelled_draft_takes_no_pair():
    team = Team(2)
    team.say(1, "moon")
    team.act(1, Discard(0))
    assert team.act(1, Complete(0, (2, 4))) is Refused.NO_DRAFT


def test_with_four_players_a_speaker_has_one_clue_open():
    team = Team(4)
    team.say(1, "moon", 24)
    assert team.say(1, "sun", 25) is team.say(1, "sun") is Refused.ONE_CLUE_OPEN


def test_with_three_players_a_speaker_has_three():
    team = Team(3)
    refusals = [team.say(1, "moon", pair) for pair in (12, 13, 14, 15)]
    assert refusals == [None, None, None, Refused.THREE_CLUES_OPEN]


def test_a_speaker_has_one_clue_for_a_pair():
    team = Team(2)
    team.say(1, "moon", 24)
    assert team.say(1, "sun", 24) is Refused.PAIR_IS_YOURS


def test_a_pair_that_is_gone_takes_no_clue():
    team = Team(2)
    team.say(1, "moon", 24)
    team.answer(2, 24)
    assert team.say(2, "sun", 24) is Refused.PAIR_GONE


def test_taking_back_costs_nothing_and_makes_room():
    team = Team(4)
    team.say(1, "moon", 24)
    team.act(1, TakeBack(0))
    team.say(1, "sun", 24)
    assert (team.fates, team.state.score, team.ruler(2)) == ([Fate.TAKEN_BACK, None], 0, "sun")


def test_a_clue_that_was_taken_back_keeps_its_pair_secret():
    team = Team(2)
    team.say(1, "moon", 24)
    team.act(1, TakeBack(0))
    assert GAME.private_view(team.state, 2).prompts[0].outcome.pair is None


@pytest.mark.parametrize("clue", [0, 1, -1])
def test_only_its_speaker_takes_a_clue_back(clue):
    team = Team(2)
    team.say(1, "moon", 24)
    assert team.act(2, TakeBack(clue)) is Refused.NOT_YOUR_CLUE


def test_an_answered_clue_cannot_be_taken_back():
    team = Team(2)
    team.say(1, "moon", 24)
    team.answer(2, 25)
    assert team.act(1, TakeBack(0)) is Refused.LATE
