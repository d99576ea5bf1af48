from string import ascii_letters

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.yesss.clues import WordFault, check_word, read_clue
from engine.yesss.pairs import ALL_PAIRS, PairFault

EN = ["en"]
LANGUAGES = ["en", "fr", "de", "es", "ru"]
words = st.text(ascii_letters + "éßжя猫", min_size=1, max_size=32)
messy_text = st.text() | st.text("aRed247 .!'’\"«-+&\u200c\u0301م", max_size=8)


@pytest.mark.parametrize(
    "word",
    [
        *["edelweiss", "Paris", "NASA", "cats", "o'clock", "AT&T", "7up", "U2", "A380", "C++"],
        *["blorptastic", "Ke$ha", "col·legi", "a" * 32],
        *["оркестр", "हिन्दी", "می\u200cخواهم", "ශ්\u200dරී", "オーケストラ", "音乐", "น้ำแข็ง", "צה״ל"],
    ],
)
def test_one_word_in_any_script_is_allowed_as_typed(word):
    assert check_word(word, LANGUAGES) == word


@pytest.mark.parametrize(
    "word",
    [
        "sunflower",
        "carpet",
        "orange",
        "rose",
        "gold",
        "blues",
        "Oklahoma",
        "bone",
        "bored",
        "uña",
        "Grauen",
        "сорока",
    ],
)
def test_what_only_people_can_judge_is_left_to_them(word):
    assert check_word(word, LANGUAGES) == word


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("  moon\n", "moon"),
        ('"moon".', "moon"),
        ("“moon!”", "moon"),
        ("‘moon’", "moon"),
        ("«\u202flune\u00a0» !", "lune"),
        ("„Mond“", "Mond"),
        ("「月」。", "月"),
        ("¿luna?", "luna"),
        ("o’clock", "o'clock"),
        ("U.S.A.", "USA"),
        ("Ph.D", "PhD"),
        ("cafe\u0301", "café"),
    ],
)
def test_a_word_is_tidied_silently(text, word):
    assert check_word(text, EN) == word


REFUSED = {
    WordFault.NOT_TEXT: ["", "  ", "?!", '""', "---"],
    WordFault.TWO_WORDS: ["ice cream", "ice\ncream", "ice\u00a0cream", "cat,dog"],
    WordFault.COMPOUND: ["ice-cream", "ice–cream", "ice_cream", "AC/DC", "cat+dog", "cat.dog"],
    WordFault.NUMBER: ["7", "1984", "3.14", "2-4", "２４", "٢٤", "½", "二四", "twelve", "Six!"],
    WordFault.TWO_DIGITS: ["B52", "R2D2", "2and4", "x２４", "H₂O₂"],
    WordFault.COLOUR: ["red", "Blue", "“GREEN”", "ｒｅｄ", "r.e.d."],
    WordFault.EMOJI: ["🌙", "moon🌙", "🇫🇷", "2️⃣", "👩\u200d🚀"],
    WordFault.INVISIBLE: [
        "ice\u200bcream",
        "r\u200ced",
        "ice\u00adcream",
        "\u3164",
        "\u202emoon",
        "a\0",
    ],
    WordFault.TOO_LONG: ["a" * 33, "x" + "\u0301" * 200],
    WordFault.SYMBOL: ["@anna", "<b>", "cat*dog", "#moon"],
}


@pytest.mark.parametrize(
    ("fault", "text"), [(fault, text) for fault, texts in REFUSED.items() for text in texts]
)
def test_a_refusal_gives_its_reason(fault, text):
    assert check_word(text, EN) is fault


@pytest.mark.parametrize(
    ("language", "colours", "numbers"),
    [
        ("en", "grey gray purple", "twelve dozen twentyfour"),
        ("fr", "rouge Vertes blanche", "douze zéro une"),
        ("de", "Rot grünes weiß WEISS", "elf zwölf Vierundzwanzig"),
        ("es", "rojas azules marrón", "once dieciséis dieciseis veinticuatro"),
        ("ru", "Красная жёлтый желтыми синего", "две трёх трех двенадцатью"),
    ],
)
def test_colours_and_numbers_are_refused_in_their_own_language_only(language, colours, numbers):
    others = set(LANGUAGES) - {language}
    for fault, listed in ((WordFault.COLOUR, colours), (WordFault.NUMBER, numbers)):
        for word in listed.split():
            assert check_word(word, [language]) is fault
            assert check_word(word, others) == word


def test_a_language_without_lists_adds_nothing():
    assert check_word("red", ["ja"]) == "red"
    assert check_word("red", ["ja", "en"]) is WordFault.COLOUR


@given(messy_text)
def test_an_allowed_word_is_one_visible_word_and_needs_no_more_tidying(text):
    word = check_word(text, LANGUAGES)
    if not isinstance(word, WordFault):
        assert word.split() == [word]
        assert check_word(word, LANGUAGES) == word


@given(words, st.sampled_from(['"{}"', " {} ", "{}.", "« {} » ?", "„{}!“"]))
def test_quotes_and_a_final_stop_never_change_the_verdict(word, wrapping):
    assert check_word(wrapping.format(word), LANGUAGES) == check_word(word, LANGUAGES)


@given(words, st.sampled_from(" \t-_/,+\u200b\u200c\u2060\u3000"), words)
def test_two_words_are_refused_whatever_joins_them(first, joint, second):
    assert isinstance(check_word(first + joint + second, EN), WordFault)


@pytest.mark.parametrize(
    ("text", "pair", "rest"),
    [
        ("24 orchestra", (2, 4), "orchestra"),
        ("2 4 orchestra", (2, 4), "orchestra"),
        ("orchestra 2+4", (2, 4), "orchestra"),
        ("4 + 2: orchestra", (2, 4), "orchestra"),
        ("24 - orchestra", (2, 4), "orchestra"),
        ("orchestra, 2, 4", (2, 4), "orchestra"),
        ("２４\u3000音乐", (2, 4), "音乐"),
        ("2 4 7up", (2, 4), "7up"),
        ("U2 24", (2, 4), "U2"),
        ("24 two words", (2, 4), "two words"),
        ("24", (2, 4), ""),
        ("2 4", (2, 4), ""),
        ("22 moon", PairFault.SAME_NUMBER, "moon"),
        ("moon 28", PairFault.OUT_OF_RANGE, "moon"),
        ("2 moon", PairFault.NOT_TWO_NUMBERS, "moon"),
        (" 7up ", None, "7up"),
        *((text, (2, 5), "india") for text in ("25india", "2+5india", "25:india", "2 5-india")),
        *((text, (2, 5), "india") for text in ("2 and 5 india", "india 2 ET 5", "india:25")),
        ("2 и 5", (2, 5), ""),
        *((text, None, text) for text in ("21st", "catch-22", "Area51", "80ies", "360degrees")),
        ("B52", None, "B52"),
        ("« lune »", None, "« lune »"),
        ("", None, ""),
    ],
)
def test_a_sprint_clue_is_split_into_its_pair_and_the_rest(text, pair, rest):
    assert read_clue(text) == (pair, rest)


@given(st.sampled_from(ALL_PAIRS), st.sampled_from(["", " ", "+", ", ", " & "]), words)
def test_the_pair_may_stand_on_either_side_of_any_word(pair, separator, word):
    digits = separator.join(map(str, pair))
    assert read_clue(f"{digits} {word}") == read_clue(f"{word} {digits}") == (pair, word)


@given(messy_text)
def test_splitting_a_clue_loses_no_letter(text):
    _, rest = read_clue(text)
    assert [c for c in rest if c in ascii_letters] == [c for c in text if c in ascii_letters]
