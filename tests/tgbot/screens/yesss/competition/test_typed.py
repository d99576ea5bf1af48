from dataclasses import replace

import pytest

from engine.yesss.competition.actions import Say, Vote
from tests.support.rules.competition import ADA, BEN, CLEO, DEV
from tests.support.screens.competition import SCREENS, Chats
from tgbot.screens.game import Reading, Typed
from tgbot.screens.language import translator


def owing_both():
    """Cleo owes a vote on Ada's pair, and a word for Ben's."""
    game = Chats().speak(ADA)
    game.pick(BEN)
    return game


@pytest.mark.parametrize("text", ["2 4", "24", "4+2"])
def test_digits_are_a_vote_that_needs_no_confirming(text):
    assert owing_both().read(CLEO, "vote.1.0", text) == Reading(Vote(1, 0, (2, 4)), sure=True)


def test_a_word_might_be_small_talk():
    assert owing_both().read(CLEO, "word.1.1", "thanks") == Reading(Say(1, 1, "thanks", ("en",)))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("red", "Colours"),
        ("two words", "more than one"),
        ("22", "two different"),
        (None, "typed word"),
    ],
)
def test_the_first_hint_is_the_one_that_fits(text, reason):
    game = owing_both()
    hints = (game.read(CLEO, o.slot, text) for o in SCREENS.openings(*game.seen_by(CLEO)))
    assert reason in next(hint for hint in hints if hint)


@pytest.mark.parametrize("colour", ["rouge", "Gelb"])
def test_a_colour_is_refused_in_the_groups_language_and_in_the_speakers(colour):
    view, scene = owing_both().seen_by(CLEO)
    scene = replace(scene, t=translator("de"), group_language="fr")
    assert isinstance(SCREENS.read(view, "word.1.1", Typed(colour), scene), str)


def test_two_owed_words_are_told_apart_by_their_pairs():
    game = Chats()
    game.pick(ADA)
    game.pick(DEV)
    game.send_back(ADA)
    assert [opening.label for opening in SCREENS.openings(*game.seen_by(ADA))] == [
        f"Word for {game.label(game.of(sender).pair)}" for sender in (ADA, DEV)
    ]


def test_a_reply_to_a_prompt_of_long_ago_is_told_that_it_is_over():
    assert "over" in Chats().finish_turn().finish_turn().read(BEN, "word.1.0", "orchestra")


def test_talk_in_the_group_is_no_move():
    assert owing_both().read(CLEO, "clue.1.0", "2 4", in_group=True) is None
