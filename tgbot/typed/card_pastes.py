"""A long paste, put together again from the messages that a Telegram app cut it into.

An app cuts at a line's end if it can. Some also cut after a full stop, at a space, or just where
the message is full. All of them trim each part, so what stood at the cut has to be inferred.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import regex

from tgbot.typed.card_lists import MOST_CARD_CHARS
from tgbot.typed.card_titles import MARKER

_LONGEST_MESSAGE: Final = 4096  # in UTF-16 units
_CAPITAL: Final = r"^\W*\p{Lu}"


def may_go_on(part: str) -> bool:
    """Whether the message is long enough for an app to have cut it from a longer text."""
    return _room_left(part) < _LONGEST_MESSAGE / 2


def join_parts(parts: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The whole text, and those of its lines that were cut in two."""
    pieces, rejoined = list(parts[:1]), []
    for before, after in pairwise(parts):
        glue = _glue(before, after)
        pieces += [glue, after]
        if glue != "\n":
            rejoined.append(before.rpartition("\n")[2] + glue + after.partition("\n")[0])
    return "".join(pieces), tuple(rejoined)


def _room_left(part: str) -> int:
    return _LONGEST_MESSAGE - len(part.encode("utf-16-le", "replace")) // 2


def _glue(before: str, after: str) -> str:
    *whole, tail = before.split("\n")
    head, *rest = after.split("\n")
    others = [line.strip() for line in whole + rest if line.strip()]
    room = _room_left(before)
    if room > MOST_CARD_CHARS or not head.strip() or not _is_cut(tail, head, others, room):
        return "\n"
    if room:
        return " "
    # A full message ends in the middle of a word, unless both halves are words of the list.
    words = set(" ".join(others).split())
    left, right = tail.rpartition(" ")[2], head.split()[0]
    return " " if left + right not in words and {left, right} <= words else ""


def _is_cut(tail: str, head: str, others: Sequence[str], room: int) -> bool:
    """Whether the two ends are halves of one line, going by how the other lines begin and end."""

    def usual(pattern: str) -> bool:
        return sum(regex.search(pattern, line) is not None for line in others) > 0.8 * len(others)

    if usual(MARKER):
        return not regex.match(MARKER, head) or tail.isdecimal()
    if tail.endswith(".") and usual(r"[^.]$"):
        return True
    if usual(_CAPITAL) and not regex.search(_CAPITAL, head):
        return True
    # A line seldom ends just where the message is full.
    return room <= 1 and head.split()[0] not in {line.split()[0] for line in others}
