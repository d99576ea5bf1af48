from random import Random

import pytest

from engine.yeahnope.cards import card_ids, card_text
from tests.support.cards.pastes import in_messages
from tgbot.screens.language import LANGUAGES
from tgbot.typed.card_files import read_pasted_parts


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("form", ["{card}", "{n}. {card}", "- {card}."])
@pytest.mark.parametrize("cut_after", ["\n", "\n."])
def test_a_list_cut_at_a_line_or_a_full_stop_comes_back_whole(language, form, cut_after):
    cards = [card_text(card, language).replace("\xa0", " ") for card in card_ids(bold=True)]
    Random(1).shuffle(cards)
    text = "\n".join(form.format(n=n, card=card) for n, card in enumerate(cards, 1))
    found = read_pasted_parts(list(in_messages(text, cut_after)))
    assert [card.removesuffix(".") for card in found.cards] == cards
    assert found.skipped == ()


def test_a_card_that_was_cut_is_joined_and_reported():
    first = "".join(f"I counted {n} sheep\n" for n in range(100, 303)) + "I once met Dr."
    found = read_pasted_parts([first, "Who in a lift\nI ran"])
    assert found.cards[-2:] == ("I once met Dr. Who in a lift", "I ran")
    assert found.rejoined == ("I once met Dr. Who in a lift",)


@pytest.mark.parametrize("padding", range(30))
def test_a_cut_at_any_space_is_joined(padding):
    cards = [
        "I met " + "x" * (padding + 1),
        *(f"I counted {n} very tired sheep" for n in range(200)),
    ]
    assert list(read_pasted_parts(list(in_messages("\n".join(cards), " \n"))).cards) == cards


def test_short_messages_are_never_joined_into_one_card():
    assert read_pasted_parts(["I ran\nI sang", "won a cup"]).cards[1:] == ("I sang", "won a cup")
