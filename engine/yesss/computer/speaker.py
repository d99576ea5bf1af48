"""Finding a word for a pair. Every clue is a word of the table."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from engine.yesss.clues import check_word
from engine.yesss.computer.board import PLAIN, Board, board_of, doubts
from engine.yesss.computer.spelling import fold, overlap, start_alike, stem_of
from engine.yesss.computer.tables import associations, languages, name_parts, spoken, unsaid
from engine.yesss.computer.words import Word, read, vectors_of, word_of
from engine.yesss.pairs import ALL_PAIRS, Pair, pair_of

# How many words are weighed in full for one move, and for one pair.
_SHORTLIST = 105
_SHORTLIST_OF_A_PAIR = 40
# The computer follows its own thinking better than a person does, so a far-fetched word must lose
# clarity even where no other pair fits it.
_DOUBT_WEIGHT = 0.3
_DOUBT_OF_A_PLAIN_CLUE = 6.0
# What is left of a word's clarity when only one of the two objects lists it.
_ONE_SIDED = 0.7
_LEAST_LUCK = 0.85
# A word that starts like a name and is this alike counts as made from it: `diver`, `diving`.
_ALIKE_AS_KIN = 0.3


class Idea(NamedTuple):
    pair: Pair
    word: str
    clarity: float  # from 0 to 1: a rough chance that a listener finds the pair


def give_clue(
    pair: Pair,
    board: Sequence[str],
    language: str,
    dice: Random | None = None,
    avoid: Collection[str] = (),
    ruled_out: Collection[Pair] = (),
) -> str:
    """The clearest word, or with dice one that is nearly as clear. No language refuses it.

    `ruled_out` holds the pairs that the listeners know it cannot be.
    """
    return ideas([pair_of(*pair)], board, language, dice, avoid, ruled_out)[0].word


def ideas(
    pairs: Sequence[Pair],
    board: Sequence[str],
    language: str,
    dice: Random | None = None,
    avoid: Collection[str] = (),
    ruled_out: Collection[Pair] = (),
) -> list[Idea]:
    """A clue for each of the pairs, in their order."""
    language, seen = spoken(language), board_of(tuple(board))
    used = {word for text in avoid for word in read(text, language)}
    shortlists = _shortlists(pairs, seen, language, used)
    spellings = sorted({spelling for shortlist in shortlists for spelling in shortlist})
    words = [word_of(fold(spelling), language) for spelling in spellings]
    fits = seen.fits(words)
    strain = np.maximum(doubts(fits) - _DOUBT_OF_A_PLAIN_CLUE, 0)
    chances = seen.chances(fits, set(ruled_out) - set(pairs), PLAIN)
    clarities = chances * np.exp(-_DOUBT_WEIGHT * strain)
    unlisted = seen.strengths(words) == 0
    chosen = []
    for pair, shortlist in zip(pairs, shortlists, strict=True):
        one_sided = unlisted[:, pair[0] - 1] | unlisted[:, pair[1] - 1]
        column = clarities[:, ALL_PAIRS.index(pair)] * np.where(one_sided, _ONE_SIDED, 1)
        clarity = dict(zip(spellings, column.tolist(), strict=True))
        options = [Idea(pair, spelling, clarity[spelling]) for spelling in shortlist]
        chosen.append(next(filter(_passes_the_check, clearest_first(options, dice))))
    return chosen


def clearest_first(options: Sequence[Idea], dice: Random | None) -> list[Idea]:
    """Dice shuffle those that are nearly as clear as each other."""
    return sorted(options, key=lambda i: -i.clarity * (dice.uniform(_LEAST_LUCK, 1) if dice else 1))


def _passes_the_check(idea: Idea) -> bool:
    """A game refuses the colours and numbers of every player's language, so all are tried."""
    return check_word(idea.word, languages()) == idea.word


def _shortlists(
    pairs: Sequence[Pair], seen: Board, language: str, used: Collection[Word]
) -> list[list[str]]:
    """For each pair, the allowed words of its two lines that look best at a first, cheap glance."""
    listed = [associations(object_id, language) for object_id in seen.objects]
    spellings = sorted({spelling for line in listed for spelling in line} - unsaid(language))
    words = [word_of(fold(spelling), language) for spelling in spellings]
    glance = seen.strengths(words) + 3 * vectors_of(words) @ seen.centres.mean(axis=0).T
    allowed = _allowed(seen.objects, language, used)
    length = min(_SHORTLIST_OF_A_PAIR, _SHORTLIST // len(pairs))
    shortlists = []
    for a, b in pairs:
        weaker = np.minimum(glance[:, a - 1], glance[:, b - 1])
        ranked = (spellings[at] for at in np.argsort(-weaker, kind="stable").tolist())
        own = (each for each in ranked if each in listed[a - 1] or each in listed[b - 1])
        shortlists.append(list(islice(filter(allowed, own), length)))
    return shortlists


def _allowed(
    objects: Sequence[str], language: str, used: Collection[Word]
) -> Callable[[str], bool]:
    """A test of whether a word is unused, and is not made from a name on the board."""
    parts = [part for object_id in objects for part in name_parts(object_id, language)]
    names = [(stem_of(part), word_of(part, language)) for part in parts]

    @cache
    def allowed(spelling: str) -> bool:
        folded = fold(spelling)
        stem, word = stem_of(folded), word_of(folded, language)
        return word not in used and not any(
            word == name
            or overlap(stem, name_stem)
            or (start_alike(stem, name_stem) and _likeness(word, name) >= _ALIKE_AS_KIN)
            for name_stem, name in names
        )

    return allowed


def _likeness(word: Word, other: Word) -> float:
    return float(np.vecdot(*vectors_of([word, other])))
