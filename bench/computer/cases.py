"""Clues with their answers: the held-out ones, and those that the weights were tuned on."""

import csv
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.yesss.computer import guess
from engine.yesss.objects import object_ids
from engine.yesss.pairs import NUMBERS, Pair, pair_of

HELD_OUT = Path(__file__).parent.parent / "clues"
TUNING = Path(__file__).parent / "tuning.tsv"
# English clues with the boards they were given for, model-labelled without sight of the tables.
TUNING_BOARDS = Path(__file__).parent / "tuning-boards.tsv"
BOARDS_FOR_A_TUNING_CLUE = 3


class Case(NamedTuple):
    board: tuple[str, ...]
    pair: Pair
    word: str


def read_cases(path: Path) -> list[Case]:
    return [
        Case(tuple(row["board"].split()), pair_of(*map(int, row["pair"].split())), row["word"])
        for row in _rows(path)
    ]


def write_cases(path: Path, cases: Iterable[Case]) -> None:
    lines = (f"{' '.join(board)}\t{a} {b}\t{word}\n" for board, (a, b), word in cases)
    path.write_text("board\tpair\tword\n" + "".join(lines), encoding="utf-8")


def tuning_cases(language: str) -> list[Case]:
    """A tuning clue names only its two objects. The other five are drawn at random."""
    dice, cases = Random(0), []
    for row in _rows(TUNING) * BOARDS_FOR_A_TUNING_CLUE:
        meant = row["pair"].split()
        board = meant + dice.sample([each for each in object_ids() if each not in meant], 5)
        dice.shuffle(board)
        pair = pair_of(*(board.index(each) + 1 for each in meant))
        cases.append(Case(tuple(board), pair, row[language]))
    return cases


def found(cases: Iterable[Case], language: str) -> int:
    return sum(guess(word, board, language) == pair for board, pair, word in cases)


def random_board(dice: Random) -> tuple[str, ...]:
    return tuple(dice.sample(object_ids(), len(NUMBERS)))


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
