"""How well words fit the seven objects of a board, and which pair a listener would take them for.

A word's *fit* to an object adds up six signs. The first is its strength in the object's line of
the table. The others come from vectors: its likeness to the nearest word of that line and to the
line as a whole, the same two for the object's lines in the other languages, which other words
came to mind for, and its likeness to the object's name. The *doubt* of a pair falls exponentially
with each object's fit, so the weaker of the two decides.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import fsum
from operator import itemgetter

import numpy as np

from engine.yesss.computer.lexicon import Floats, unit
from engine.yesss.computer.tables import languages, name_parts, strengths
from engine.yesss.computer.words import Word, vectors_of, word_of
from engine.yesss.pairs import ALL_PAIRS, Pair

# Fitted to the tuning clues of bench/computer/. English has the best table and vectors, so its
# words lean less on the other languages.
_SIGN_WEIGHTS = np.array([0.55, 0.1, 0.47, 0.6, 0.9, 0.3], np.float32)
_ENGLISH_SIGN_WEIGHTS = np.array([0.55, 0.1, 1.3, 0.5, 0.25, 0.5], np.float32)
_DOUBT_OF_NO_FIT = 12.0
# The doubt of "none of these pairs", which takes the chances from a word that fits nothing.
_DOUBT_OF_NO_PAIR = 13.0

_FIRST, _SECOND = (np.array(ALL_PAIRS) - 1).T

# How far a listener reasons that an easy pair would have got a better word. Somebody who was dealt
# a pair must make do with it. Somebody who may choose tends to an easy one, which offsets that.
SHREWD = 1.4
PLAIN = 0.5
# A pair's ease grows with the words that its lines share, and with the likeness of the lines.
_EASE_OF_SHARING = 0.65
_EASE_OF_LIKENESS = 2.85
_LIKENESS_OF_STRANGERS = 0.15
# Without a limit, the easiest pairs would be marked down so far that their plain clues were missed.
_MOST_EASE = 2.8


@dataclass(frozen=True, slots=True)
class Line:
    """What one object brings to mind in one language, its own name included."""

    strengths: Mapping[Word, float]
    vectors: Floats  # shortened for the weaker words
    centre: Floats
    name: Floats


class Board:
    """Arrays have a row for each word, and a column for each object or for each of `ALL_PAIRS`."""

    def __init__(self, objects: tuple[str, ...]) -> None:
        self.objects = objects
        self.lines = {each: [_line(one, each) for one in objects] for each in languages()}
        self.centres = np.array([[line.centre for line in row] for row in self.lines.values()])
        shared = np.mean([_shared(row) for row in self.lines.values()], axis=0)
        alike = np.vecdot(self.centres[:, _FIRST], self.centres[:, _SECOND]).mean(axis=0)
        ease = _EASE_OF_SHARING * np.log1p(2 * shared)
        ease += _EASE_OF_LIKENESS * (alike - _LIKENESS_OF_STRANGERS)
        self._ease = np.minimum(ease, _MOST_EASE)

    def signs(self, words: Sequence[Word]) -> Floats:
        vectors = vectors_of(words)
        tables = self.lines.values()
        # Until they are summed, these are indexed by language, object and word.
        nearest = np.array([[(x.vectors @ vectors.T).max(axis=0) for x in row] for row in tables])
        centre = self.centres @ vectors.T
        name = np.array([[line.name for line in row] for row in tables]) @ vectors.T
        own = np.array([[[word.language == each for word in words]] for each in languages()])
        others = ~own / (len(languages()) - 1)
        strength = self.strengths(words).T
        signs = [
            strength,
            # A word that was added to the table after the vectors were made is still like itself.
            np.maximum((nearest * own).sum(axis=0), strength),
            (centre * own).sum(axis=0),
            (nearest * others).sum(axis=0),
            (centre * others).sum(axis=0),
            (name * own).sum(axis=0),
        ]
        return np.array(signs, np.float32).T

    def strengths(self, words: Sequence[Word]) -> Floats:
        listed = np.zeros((len(words), len(self.objects)), np.float32)
        for language in {word.language for word in words}:
            for column, line in enumerate(self.lines[language]):
                listed[:, column] += [line.strengths.get(word, 0) for word in words]
        return listed

    def fits(self, words: Sequence[Word]) -> Floats:
        english = np.array([word.language == "en" for word in words])[:, None, None]
        weights = np.where(english, _ENGLISH_SIGN_WEIGHTS, _SIGN_WEIGHTS)
        fits: Floats = np.vecdot(self.signs(words), weights)
        return fits

    def chances(
        self, fits: Floats, ruled_out: Collection[Pair], shrewdness: float | Floats
    ) -> Floats:
        """How likely each pair is to be the one meant."""
        odds = np.exp(-doubts(fits) - shrewdness * self._ease)
        odds *= [pair not in ruled_out for pair in ALL_PAIRS]
        chances: Floats = odds / (odds.sum(axis=1, keepdims=True) + np.exp(-_DOUBT_OF_NO_PAIR))
        return chances


@lru_cache(maxsize=4)
def board_of(objects: tuple[str, ...]) -> Board:
    return Board(objects)


def doubts(fits: Floats) -> Floats:
    doubt = _DOUBT_OF_NO_FIT * np.exp(-fits)
    return np.asarray(doubt[:, _FIRST] + doubt[:, _SECOND], np.float32)


@cache
def _words(object_id: str, language: str) -> Mapping[Word, float]:
    # Where two forms of a word are listed, the stronger comes last and stays.
    listed = sorted(strengths(object_id, language).items(), key=itemgetter(1))
    return {word_of(folded, language): strength for folded, strength in listed}


def _line(object_id: str, language: str) -> Line:
    words = _words(object_id, language)
    vectors = vectors_of(list(words))
    weights = np.array(list(words.values()), np.float32)
    shortened = vectors * (0.6 + 0.4 * weights[:, None])
    name = vectors_of([word_of(part, language) for part in name_parts(object_id, language)])
    return Line(words, shortened, unit(weights @ vectors), unit(name.sum(axis=0)))


def _shared(lines: Sequence[Line]) -> Floats:
    """For each pair, how much its two lines have in common."""
    shared = [
        fsum((one[word] * other[word]) ** 2 for word in one.keys() & other.keys())
        for one, other in ((lines[a - 1].strengths, lines[b - 1].strengths) for a, b in ALL_PAIRS)
    ]
    return np.array(shared, np.float32)
