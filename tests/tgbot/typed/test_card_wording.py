import pytest

from engine.yeahnope.cards import card_ids, card_text
from tgbot.screens.language import LANGUAGES
from tgbot.typed.card_files import read_pasted_cards
from tgbot.typed.card_lists import CardList
from tgbot.typed.card_wording import says_never


@pytest.mark.parametrize(
    "card",
    [
        *("NEVER HAVE I EVER skied", "I’ve never skied", "I have never skied", "🍻 Never skied"),
        *("J'ai jamais skié", "Je ne me suis jamais perdu", "Je ne suis jamais allé à Rome"),
        *("Ich bin noch nie geflogen", "Ich habe mich nie verlaufen", "Noch nie bin ich geflogen"),
        *("Nunca he esquiado", "Yo nunca nunca he esquiado", "Jamás me he perdido"),
        *("Никогда не летала", "Я ни разу не летал", "У меня никогда не было кота"),
    ],
)
def test_case_60_a_card_that_begins_with_never_is_found(card):
    assert says_never(read_pasted_cards(f"1. I ran\n2. {card}")) == [card]


def test_case_60_a_title_can_say_it_for_the_whole_list():
    read = read_pasted_cards("Never have I ever:\n- skied\n- missed a ferry")
    assert says_never(read) == ["Never have I ever:"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_card_of_the_game_is_taken_for_one(language):
    cards = tuple(card_text(card, language) for card in card_ids(bold=True))
    assert says_never(CardList(cards)) == []
