import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.computer.cases import found, tuning_cases
from engine.yesss.computer import guess
from engine.yesss.computer.tables import languages
from engine.yesss.computer.words import read
from engine.yesss.pairs import ALL_PAIRS

BOARD = ("pizza", "violin", "rocket", "shark", "trumpet", "moon", "octopus")
MUSIC, SPACE, SEA = (2, 5), (3, 6), (4, 7)


@pytest.mark.parametrize(
    ("language", "music", "space", "sea"),
    [
        ("en", "orchestra", "astronaut", "ocean"),
        ("fr", "orchestre", "astronaute", "océan"),
        ("de", "Orchester", "Astronaut", "Ozean"),
        ("es", "orquesta", "astronauta", "océano"),
        ("ru", "оркестр", "космонавт", "океан"),
    ],
)
def test_a_plain_clue_is_understood_whichever_language_the_game_is_in(language, music, space, sea):
    for game in languages():
        assert [guess(word, BOARD, game) for word in (music, space, sea)] == [MUSIC, SPACE, SEA]


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "ORCHESTRAS", "orchestra"),
        ("en", "orchsetra", "orchestra"),
        ("en", "astronaut's", "astronaut"),
        ("en", "ｏｃｅａｎ", "ocean"),
        ("fr", "l’océan", "océan"),
        ("fr", "etoile", "étoile"),
        ("fr", "e\u0301toiles", "étoile"),
        ("fr", "oeuf", "œuf"),
        ("de", "ozeane", "Ozean"),
        ("de", "Kueche", "Küche"),
        ("de", "STRASSE", "Straße"),
        ("es", "musica", "música"),
        ("ru", "Оркестрами", "оркестр"),
        ("ru", "аркестр", "оркестр"),
        ("ru", "полет", "полёт"),
        ("ru", "орке\u0301стр", "оркестр"),
    ],
)
def test_a_word_as_people_type_it_is_the_same_word(language, typed, meant):
    assert read(typed, language) == read(meant, language) != []


@pytest.mark.parametrize(
    ("language", "word", "pair"),
    [
        ("en", "Mahler", MUSIC),
        ("en", "Aldrin", SPACE),
        ("en", "Gagarin", SPACE),
        ("fr", "philharmonique", MUSIC),
        ("de", "Orchesterprobenraum", MUSIC),
        ("es", "filarmónica", MUSIC),
        ("ru", "Шостакович", MUSIC),
    ],
)
def test_names_rare_words_and_compounds_are_understood(language, word, pair):
    assert guess(word, BOARD, language) == pair


@pytest.mark.parametrize("word", ["sea", "seafood", "fish"])
def test_the_obvious_word_for_an_easy_pair_is_taken_at_face_value(word):
    assert guess(word, BOARD, "en") == SEA


def test_a_plural_with_a_sense_of_its_own_is_another_word():
    assert read("glasses", "en") != read("glass", "en")


def test_a_language_with_no_table_is_played_in_english():
    assert guess("orchestra", BOARD, "ja") == MUSIC


@pytest.mark.parametrize("word", ["orchestra", "", "zzxqj"])
def test_a_pair_that_is_ruled_out_is_never_guessed(word):
    for left in ALL_PAIRS:
        assert guess(word, BOARD, "en", set(ALL_PAIRS) - {left}) == left


@settings(deadline=None, max_examples=60)
@given(st.text() | st.sampled_from(["\ud800", "a\tb", "🎻", "'", "ab" * 50_000]), st.data())
def test_any_text_gets_a_guess(text, data):
    assert guess(text, BOARD, data.draw(st.sampled_from(languages()))) in ALL_PAIRS


@pytest.mark.parametrize("language", languages())
@pytest.mark.slow
def test_it_finds_nine_times_as_many_of_the_tuning_clues_as_chance(language):
    cases = tuning_cases(language)[:150]
    assert found(cases, language) / len(cases) > 9 / len(ALL_PAIRS)


def test_importing_the_strategies_reads_no_data():
    program = """
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from engine.yesss.computer import competition, guess, sprint
print(any(path.endswith((".npy", ".gz", "en.txt")) for path in opened))
guess("sea", sys.argv[1:], "en")
print(any(path.endswith((".npy", ".gz", "en.txt")) for path in opened))
"""
    printed = subprocess.check_output([sys.executable, "-c", program, *BOARD], text=True)
    assert printed.split() == ["False", "True"]
