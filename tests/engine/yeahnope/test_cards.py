import re
from difflib import SequenceMatcher
from importlib.resources import files
from itertools import combinations, product

import pytest

from engine.yeahnope.cards import card_ids, card_text, tile_emoji, tile_text

LANGUAGES = ["en", "fr", "de", "es", "ru"]
FACES = list(product(range(12), range(2)))
CARDS = card_ids(bold=True)

# The commonest forms that give the storyteller a gender, not all of them.
GENDERED = {
    "fr": r"\b(je (ne )?(me |m'y |m'en )?suis|j'ai été|je m'étais|j'étais (?!dans\b)\w+"
    r"|tout seul|toute seule|le seul à|la seule à"
    r"|m'(a|ont) (vue?|prise?|surprise?|suivie?|poursuivie?|aidée?|mordue?|piquée?|quittée?))\b",
    "de": r"\b(als (einzige|erste|letzte)r?|ich (war|wurde) (der|die|zum) \w+)\b",
    "es": r"\b((me quedé|me sentí|me puse|me volví|estuve|fui|acabé) (muy )?\w+[aií]d[oa]"
    r"|(yo|mí|conmigo) (mism|sol)[oa]|(quedé|hablando) sol[oa]|fui (el|la) (únic|primer|últim)\w+"
    r"|me hice (el|la) \w+d[oa])\b",
    "ru": r"\bя (\w+ ){0,2}\w+(л|ла|лся|лась)\b|\b(сама|самому|одному|рад|рада|должен|должна)\b",
}


def deck(language):
    return [card_text(card, language) for card in CARDS]


def near_twins(sentences):
    """Pairs that share most of their words, in much the same order."""
    words = {sentence: re.findall(r"[\w']+", sentence.lower()) for sentence in sentences}
    sets = {sentence: set(words[sentence]) for sentence in sentences}
    return [
        (one, other)
        for one, other in combinations(sentences, 2)
        if 2 * len(sets[one] & sets[other]) > len(sets[one] | sets[other])
        and SequenceMatcher(None, words[one], words[other]).ratio() > 0.8
    ]


def test_bold_adds_100_cards_to_the_350_friendly_ones():
    assert len(card_ids(bold=False)) == 350
    assert CARDS[:350] == card_ids(bold=False)
    assert len(set(CARDS)) == 450


def test_ids_are_short_enough_for_a_button():
    assert [card for card in CARDS if not re.fullmatch(r"[bc][0-9]{3}", card)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_holds_every_id_exactly_once(language):
    source = files("engine.yeahnope").joinpath(f"content/{language}.txt").read_text("utf-8")
    ids = [line.split()[0] for line in source.splitlines() if line and line[0] != "#"]
    assert ids == [f"t{tile:02}{'ab'[side]}" for tile, side in FACES] + list(CARDS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_card_is_a_short_sentence_that_a_tile_can_follow(language):
    assert [
        text
        for text in deck(language)
        if not (10 <= len(text) <= 80 and text[0].isupper() and text[-1] not in ".!?")
    ] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_24_faces_differ_and_fit_two_to_a_row(language):
    faces = {tile_text(tile, side, language) for tile, side in FACES}
    assert len(faces) == 24
    assert [face for face in faces if len(face) > 17] == []


def test_each_face_has_its_own_emoji():
    assert len({tile_emoji(tile, side) for tile, side in FACES}) == 24


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_cards_are_near_twins(language):
    assert near_twins(deck(language)) == []


@pytest.mark.parametrize(
    "twin", ["I broke a vase that was not mine", "I broke a cup that was not mine"]
)
def test_the_twin_check_finds_a_copy_and_a_changed_word(twin):
    assert len(near_twins(["I broke a vase that was not mine", "I found money", twin])) == 1


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_card_is_left_in_english(language):
    assert set(deck(language)) & set(deck("en")) == set()


@pytest.mark.parametrize("language", ["pt", "", "../en"])
def test_an_unknown_language_is_english(language):
    assert card_text("c001", language) == "I locked myself out"
    assert tile_text(0, 1, language) == "Abroad"


@pytest.mark.parametrize("language", GENDERED)
def test_no_text_assumes_the_storytellers_gender(language):
    texts = deck(language) + [tile_text(tile, side, language) for tile, side in FACES]
    gendered_or_hedged = re.compile(GENDERED[language] + r"|[(/·*@]", re.IGNORECASE)
    assert [text for text in texts if gendered_or_hedged.search(text)] == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Je me suis perdu"),
        ("fr", "J'étais contente"),
        ("fr", "Un chien m'a mordue"),
        ("de", "Ich blieb als Einziger ruhig"),
        ("es", "Me quedé dormida"),
        ("es", "Fui el único que llegó"),
        ("ru", "Я случайно разбила вазу"),
        ("ru", "Однажды я заблудился"),
    ],
)
def test_the_gender_check_finds_common_slips(language, text):
    assert re.search(GENDERED[language], text, re.IGNORECASE)
