"""A blind test of the computer's own clues: a sheet for a reader, and the marking of it."""

import re
from collections.abc import Sequence
from random import Random

from bench.computer.cases import Case, random_board
from engine.yesss.computer import give_clue
from engine.yesss.objects import name_of
from engine.yesss.pairs import ALL_PAIRS

CLUES = 100


def own_clues(language: str, seed: int) -> list[Case]:
    """Boards and pairs are random, so the pairs that it would send back in a game are here too."""
    dice = Random(f"{language} {seed}")
    deals = [(random_board(dice), dice.choice(ALL_PAIRS)) for _ in range(CLUES)]
    return [Case(board, pair, give_clue(pair, board, language, dice)) for board, pair in deals]


def sheet(cases: Sequence[Case], language: str) -> str:
    lines = [
        "Each word is a clue for exactly two of the seven objects beside it. Answer each on a line",
        "of its own, with its number and the numbers of the two objects, such as `12: 2 5`.",
        "",
    ]
    for number, case in enumerate(cases, 1):
        names = (f"{at} {name_of(each, language)}" for at, each in enumerate(case.board, 1))
        lines.append(f"{number}. {case.word}: {', '.join(names)}")
    return "\n".join(lines) + "\n"


def misses(cases: Sequence[Case], answers: str) -> list[str]:
    """A line for each clue that was answered wrongly, or not at all."""
    lines = re.findall(r"(?m)^\W*?(\d+)[^\d\n]+([1-7])[^\d\n]*([1-7])\b", answers)
    given = {int(number): tuple(sorted((int(a), int(b)))) for number, a, b in lines}
    return [
        f"{number}. {case.word}: meant {_objects(case, case.pair)}, "
        f"answered {_objects(case, given.get(number, ())) or 'nothing'}"
        for number, case in enumerate(cases, 1)
        if given.get(number) != case.pair
    ]


def _objects(case: Case, numbers: Sequence[int]) -> str:
    return " + ".join(case.board[number - 1] for number in numbers)
