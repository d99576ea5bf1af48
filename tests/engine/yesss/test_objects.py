from collections import Counter

import pytest
import regex

from engine.yesss.clues import WordFault, check_word
from engine.yesss.objects import emoji_of, name_languages, name_of, object_ids


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_the_deck_holds_at_least_330_objects_with_short_ascii_ids():
    assert len(object_ids()) >= 330
    assert [id_ for id_ in object_ids() if not regex.fullmatch("[a-z_]{2,14}", id_)] == []


def test_each_object_has_a_fully_qualified_emoji_of_its_own():
    qualified = r"\p{Emoji_Presentation}|(?!\p{Emoji_Presentation})\p{Emoji}\ufe0f"
    emoji = [emoji_of(id_) for id_ in object_ids()]
    assert [one for one in emoji if not regex.fullmatch(qualified, one)] == []
    assert repeated(emoji) == []


def test_an_object_has_an_everyday_name_in_five_languages():
    names = {language: name_of("sheep", language) for language in name_languages()}
    assert names == {"en": "sheep", "fr": "mouton", "de": "Schaf", "es": "oveja", "ru": "овца"}


@pytest.mark.parametrize("language", ["ja", "", "emoji"])
def test_an_unknown_language_gets_the_english_name(language):
    assert name_of("sheep", language) == "sheep"


@pytest.mark.parametrize("language", name_languages())
def test_names_are_all_there_all_different_and_never_a_colour_or_number(language):
    names = [name_of(id_, language) for id_ in object_ids()]
    assert all(name and name == name.strip() for name in names)
    assert repeated(name.casefold() for name in names) == []
    banned = (WordFault.COLOUR, WordFault.NUMBER)
    assert [name for name in names if check_word(name, [language]) in banned] == []
