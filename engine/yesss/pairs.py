"""The 21 pairs of the seven objects on the board, and how players type them."""

import re
import unicodedata
from enum import StrEnum
from itertools import combinations

Pair = tuple[int, int]
"""Two different numbers from 1 to 7, the lower first."""

NUMBERS = range(1, 8)
ALL_PAIRS: tuple[Pair, ...] = tuple(combinations(NUMBERS, 2))

# What a phone adds to a digit to make it a keycap emoji.
_KEYCAP_MARKS = "\ufe0f\u20e3"


class PairFault(StrEnum):
    """Why typed digits name no pair."""

    SAME_NUMBER = "same_number"
    OUT_OF_RANGE = "out_of_range"
    NOT_TWO_NUMBERS = "not_two_numbers"


def pair_of(a: int, b: int) -> Pair:
    """The pair of two numbers given in either order. Raises ValueError if there is none."""
    pair = (min(a, b), max(a, b))
    if pair not in ALL_PAIRS:
        raise ValueError(f"{a} and {b} are not two different numbers from 1 to 7")
    return pair


def read_pair(text: str) -> Pair | PairFault | None:
    """The pair in a typed vote (`24`, `2 4`, `4+2`), or None for text that is not digits."""
    if not is_numeric(text):
        return None
    numbers = re.findall(r"\d+", unicodedata.normalize("NFKC", text))
    if not numbers:
        return None
    if len(numbers) == 1:
        numbers = list(numbers[0])
    if len(numbers) != 2:
        return PairFault.NOT_TWO_NUMBERS
    if any(len(number) > 1 or int(number) not in NUMBERS for number in numbers):
        return PairFault.OUT_OF_RANGE
    a, b = map(int, numbers)
    return PairFault.SAME_NUMBER if a == b else pair_of(a, b)


def is_numeric(text: str) -> bool:
    """Whether the text holds only digits, of any script, and what may stand between them."""
    return all(
        char.isdecimal()
        or char.isspace()
        or char in _KEYCAP_MARKS
        or unicodedata.category(char).startswith(("P", "Sm"))
        for char in unicodedata.normalize("NFKC", text)
    )
