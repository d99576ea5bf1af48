"""Guessing the pair behind a word."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from engine.yesss.computer.board import PLAIN, SHREWD, board_of
from engine.yesss.computer.tables import spoken
from engine.yesss.computer.words import listed_words, read
from engine.yesss.pairs import ALL_PAIRS, Pair

_TRUST_IN_THE_TABLE = 0.4


class Hunch(NamedTuple):
    pair: Pair
    chance: float  # of being right


def guess(word: str, board: Sequence[str], language: str, ruled_out: Collection[Pair] = ()) -> Pair:
    """The likeliest pair on a board of seven object ids. Any text gets an answer."""
    return hunch(word, board, language, ruled_out, SHREWD).pair


def hunch(
    word: str, board: Sequence[str], language: str, ruled_out: Collection[Pair], shrewdness: float
) -> Hunch:
    seen = board_of(tuple(board))
    words = read(word, spoken(language))
    nothing = np.zeros((1, len(board)), np.float32)
    # Each half of a compound may stand for one of the objects.
    fits = (seen.fits(words) if words else nothing).max(axis=0)
    listed = (seen.strengths(words) if words else nothing).max(axis=0)
    if any(each not in listed_words(each.language) for each in words):
        # A word that no table lists fits weakly even where it is apt, so that says little.
        shrewdness = PLAIN
    # No better word is to be expected than one that is strong for both objects.
    both = np.array([min(listed[first - 1], listed[second - 1]) for first, second in ALL_PAIRS])
    [chances] = seen.chances(fits[None], ruled_out, shrewdness * (1 - _TRUST_IN_THE_TABLE * both))
    best = int(chances.argmax())
    return Hunch(ALL_PAIRS[best], float(chances[best]))
