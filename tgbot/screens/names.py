"""Names that people can see and tell apart."""

from collections.abc import Mapping
from functools import lru_cache
from unicodedata import normalize

import regex

from engine.table import Player
from tgbot.screens.language import Translator
from tgbot.screens.message import escape

LONGEST = 24


@lru_cache(maxsize=4096)
def tidy_name(name: str, longest: int = LONGEST) -> str:
    """One line that cannot turn its neighbours around; empty if nothing in it can be seen."""
    name = " ".join(regex.sub(r"[\p{Cc}\p{Bidi_Control}]", " ", name).split())
    if not _look(name):
        return ""
    letters = regex.findall(r"\X", name[: longest * 3])
    return name if len(letters) <= longest and len(name) <= longest * 3 else (
        "".join(letters[: longest - 1]) + "…"
    )  # fmt: skip


@lru_cache(maxsize=4096)
def _look(name: str) -> str:
    unseen = r"[\p{Default_Ignorable_Code_Point}\p{Z}\p{Cf}\N{BRAILLE PATTERN BLANK}]|^\p{M}+"
    return str(regex.sub(unseen, "", normalize("NFKC", name))).casefold()


def labels(names: Mapping[Player, str], t: Translator) -> dict[Player, str]:
    """An escaped label for each player. Of two that look alike, the later gets a number."""
    taken: set[str] = set()
    result = {}
    for player, name in names.items():
        label = base = tidy_name(name) or t("Player {number}", number=player)
        number = 1
        while _look(label) in taken:
            number += 1
            label = f"{base} ({number})"
        taken.add(_look(label))
        result[player] = escape(label)
    return result


def mention(label: str, user_id: int) -> str:
    return f'<a href="tg://user?id={user_id}">{label}</a>'


def group_label(title: str) -> str:
    return escape(tidy_name(title, 32) or "…")
