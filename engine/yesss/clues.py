"""The one word that a speaker may say.

Only what a program can be sure of is refused. Closed compounds, things that are also colours and
hints at numbers are for the players to call a foul: splitting words by program would flag `carpet`.
"""

import tomllib
import unicodedata
from collections.abc import Collection
from enum import Enum
from functools import cache
from importlib.resources import files
from itertools import takewhile

import regex

from engine.yesss.pairs import NUMBERS, Pair, PairFault, is_numeric, read_pair

MAX_LETTERS = 32
# Combining marks are not letters, but no script needs more than this many to a letter.
_MAX_CODE_POINTS = 3 * MAX_LETTERS

_QUOTES = "\"'“”„‟‚«»‹›「」『』《》〈〉〝〞〟＂｢｣"
_OPENERS = " ¡¿" + _QUOTES
_CLOSERS = " .!?…。！？．؟۔।" + _QUOTES
_APOSTROPHES = "[‘’‛ʼ´`′＇]"
_DOTTED_ACRONYM = r"\p{L}{1,2}(\.\p{L}{1,2})+"

_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\u20e3]"
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\u2800]"
# Persian and the scripts of India spell with the zero-width joiner and non-joiner.
_SPELLING_JOINER = r"(?<=\p{Arabic})[\u200c\u200d](?=\p{Arabic})|(?<=\p{ccc=Virama})[\u200c\u200d]"
_DIGITS_ONLY = r"[^\p{L}]*\p{N}[^\p{L}]*|[〇一二三四五六七八九十]+"
_JOINED_WORDS = r"[\p{Dash}\p{Pc}/\\|・]|\w[.+]+\w"
# Inside a word: o'clock, AT&T, Ke$ha, Catalan's l·l, Hebrew's acronyms, Tibetan's syllables.
# At its end: C++, C#.
_WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}'&$·׳״་]*[+#]{0,2}"

# `2 and 5`, in each of the bot's languages.
_SPOKEN_PAIR = r"(?i)(?<!\w)(\d)\s*(?:and|et|und|y|и)\s*(\d)(?!\d)"
# Where a space was left out: `25:india`, `25india`, `india:25`. Not in `21st` or `catch-22`.
_MISSING_SPACE = (
    r"(?<=^[1-7]\W{0,3}[1-7][:=,.\p{Dash}])(?=\p{L})"
    r"|(?<=^[1-7][^\w\s]?[1-7])(?=\p{L}[\p{L}\p{M}]{2})"
    r"|(?<=[\p{L}\p{M}][:=,])(?=[1-7]\W{0,3}[1-7]$)"
)


class WordFault(Enum):
    """Why a text is not one allowed word."""

    NOT_TEXT = "not_text"  # nothing, or nothing but punctuation; also a sticker or a photo
    TWO_WORDS = "two_words"
    COMPOUND = "compound"
    NUMBER = "number"
    TWO_DIGITS = "two_digits"  # B52 would name the pair 2 and 5
    COLOUR = "colour"
    EMOJI = "emoji"
    INVISIBLE = "invisible"
    TOO_LONG = "too_long"
    SYMBOL = "symbol"  # a sign that no word is spelled with, such as @ or <


def check_word(text: str, languages: Collection[str]) -> str | WordFault:
    """The tidied word, or why it is refused. Colours and numbers count in these languages only."""
    word = _tidy(text)
    if fault := _fault_of_form(word):
        return fault
    lists, folded = _refused_words(), _fold(word)
    for language in sorted(lists.keys() & languages):
        if fault := lists[language].get(folded):
            return fault
    return word


def read_clue(text: str) -> tuple[Pair | PairFault | None, str]:
    """Split a sprint's clue into the pair typed before or after the word, and the rest.

    One digit that touches a letter belongs to the word, so `24 7up` is a clue for 2 and 4. The rest
    is unchecked, and empty when only digits were typed.
    """
    spaced = regex.sub(_MISSING_SPACE, " ", regex.sub(_SPOKEN_PAIR, r"\1 \2", text.strip()))
    parts = spaced.split()
    before = len(list(takewhile(is_numeric, parts)))
    if pair := read_pair(" ".join(parts[:before])):
        return pair, " ".join(parts[before:])
    after = len(parts) - len(list(takewhile(is_numeric, reversed(parts))))
    if pair := read_pair(" ".join(parts[after:])):
        return pair, " ".join(parts[:after]).rstrip(",:;=")
    return None, text.strip()


def _tidy(text: str) -> str:
    word = regex.sub(_APOSTROPHES, "'", unicodedata.normalize("NFC", text))
    word = regex.sub(r"\s+", " ", word).lstrip(_OPENERS).rstrip(_CLOSERS)
    return word.replace(".", "") if regex.fullmatch(_DOTTED_ACRONYM, word) else word


def _fault_of_form(word: str) -> WordFault | None:
    """What is wrong with a word in any language. The order picks the most helpful reason."""
    spelling = regex.sub(_SPELLING_JOINER, "", word)
    if regex.search(_EMOJI, spelling):
        return WordFault.EMOJI
    if regex.search(_INVISIBLE, spelling):
        return WordFault.INVISIBLE
    letters = len(regex.findall(r"[\p{L}\p{N}]", spelling))
    if not letters:
        return WordFault.NOT_TEXT
    if regex.fullmatch(_DIGITS_ONLY, spelling):
        return WordFault.NUMBER
    if regex.search(r" |\w[,;，、،]\w", spelling):
        return WordFault.TWO_WORDS
    if letters > MAX_LETTERS or len(word) > _MAX_CODE_POINTS:
        return WordFault.TOO_LONG
    if regex.search(_JOINED_WORDS, spelling):
        return WordFault.COMPOUND
    if sum(unicodedata.digit(char, 0) in NUMBERS for char in _fold(spelling)) >= 2:
        return WordFault.TWO_DIGITS
    if not regex.fullmatch(_WORD, spelling):
        return WordFault.SYMBOL
    return None


def _fold(word: str) -> str:
    # Accents stay, since they tell words apart: Spanish `uña` is a fingernail and `una` is one.
    return unicodedata.normalize("NFKC", word).casefold().replace("ё", "е")


@cache
def _refused_words() -> dict[str, dict[str, WordFault]]:
    """The colours and number words of each language that has a file."""
    refused = {}
    for file in files("engine.yesss").joinpath("data/words").iterdir():
        if file.name.endswith(".toml"):
            lists = tomllib.loads(file.read_text(encoding="utf-8"))
            refused[file.name.removesuffix(".toml")] = {
                _fold(word): fault
                for key, fault in (("colours", WordFault.COLOUR), ("numbers", WordFault.NUMBER))
                for word in lists[key].split()
            }
    return refused
