"""From what somebody typed to the words that the computer knows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.yesss.clues import MAX_LETTERS
from engine.yesss.computer.lexicon import DIMENSIONS, Floats, lexicon
from engine.yesss.computer.spelling import parts_of, unaccented
from engine.yesss.computer.tables import languages, vocabulary

# A spelling is taken for another language's word if it is this many times commoner there.
# The others borrow freely from English, and seldom change the meaning.
_FOREIGN_ODDS = 8
_ENGLISH_ODDS = 2
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_LETTERS = {
    "fr": _LATIN + "àâçéèêëîïôùû",
    "de": _LATIN + "äöü",
    "es": _LATIN + "áéíñóúü",
    "ru": "абвгдежзийклмнопрстуфхцчшщъыьэюя",
}
# Shorter words lie one slip away from too many others, and turn up inside too many others.
_SHORTEST_MENDED = 4
_MOST_PARTS = 4


class Word(NamedTuple):
    """All the forms of a word are equal. One with no vector is known only by its spelling."""

    language: str
    key: int | str  # its row in the lexicon, or else its folded spelling


def word_of(folded: str, language: str) -> Word:
    return _listed(language).get(folded) or _look_up(folded, language)


@cache
def listed_words(language: str) -> frozenset[Word]:
    return frozenset(_listed(language).values())


@cache
def _listed(language: str) -> Mapping[str, Word]:
    """A move needs some 3,500 of the tables' words, so each is looked up only once."""
    return {folded: _look_up(folded, language) for folded in vocabulary(language)}


def _look_up(folded: str, language: str) -> Word:
    row = lexicon(language).row(folded)
    return Word(language, folded if row is None else row)


def vectors_of(words: Sequence[Word]) -> Floats:
    """Noughts for a word that has no vector."""
    vectors = np.zeros((len(words), DIMENSIONS), np.float32)
    for language in {word.language for word in words}:
        rows = {
            place: word.key
            for place, word in enumerate(words)
            if word.language == language and isinstance(word.key, int)
        }
        vectors[list(rows)] = lexicon(language).vectors(list(rows.values()))
    return vectors


def read(text: str, language: str) -> list[Word]:
    """One word as a rule, two for a compound, and none for a text that means nothing."""
    parts = parts_of(text[: _MOST_PARTS * MAX_LETTERS])
    if whole := _exact("'".join(parts), language):
        return [whole]
    # What stands before an apostrophe is an article, and what stands after it an ending.
    parts = [part for part in parts if len(part) > 2][:_MOST_PARTS]
    return [word for part in parts for word in _read_part(part[:MAX_LETTERS], language)]


def _read_part(folded: str, language: str) -> list[Word]:
    if word := _exact(folded, language) or _mended(folded, language):
        return [word]
    return _pieces(folded, language)


def _exact(folded: str, language: str) -> Word | None:
    if folded in vocabulary(language):
        return word_of(folded, language)
    odds = {"en": _ENGLISH_ODDS, language: 1}
    found = [
        (row * odds.get(each, _FOREIGN_ODDS), Word(each, row))
        for each in languages()
        if (row := lexicon(each).row(folded)) is not None
    ]
    if found:
        return min(found)[1]
    return next((Word(each, folded) for each in languages() if folded in vocabulary(each)), None)


def _mended(folded: str, language: str) -> Word | None:
    """The word that is one slip of the finger away: one of the table's, or else the commonest."""
    if len(folded) < _SHORTEST_MENDED:
        return None
    found = [
        (spelling not in vocabulary(language), row)
        for spelling in {unaccented(folded), *_slips(folded, _LETTERS.get(language, _LATIN))}
        if (row := lexicon(language).row(spelling)) is not None
    ]
    return Word(language, min(found)[1]) if found else None


def _slips(word: str, letters: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        before, after = word[:at], word[at:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in letters:
            yield before + letter + after
            yield before + letter + after[1:]


def _pieces(folded: str, language: str) -> list[Word]:
    """The two halves of a compound, or else a known word that makes up most of this one."""
    row = lexicon(language).row
    cuts = range(3, len(folded) - 2)
    halves = [
        (first, last)
        for cut in cuts
        if (first := row(folded[:cut])) is not None and (last := row(folded[cut:])) is not None
    ]
    if halves:
        return [Word(language, half) for half in min(halves, key=max)]
    for length in range(len(folded) - 1, max(_SHORTEST_MENDED, len(folded) // 2) - 1, -1):
        for piece in (folded[:length], folded[-length:]):
            if (found := row(piece)) is not None:
                return [Word(language, found)]
    return []
