"""Names that people can see and tell apart."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import unescape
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


def onlooker_labels(names: Sequence[str], players: Iterable[str], t: Translator) -> list[str]:
    """Labels that cannot be taken for each other, or for those of the players."""
    taken = [unescape(label) for label in players]
    everybody = [*taken, *(tidy_name(name) or t("An onlooker") for name in names)]
    return list(labels(dict(enumerate(everybody)), t).values())[len(taken) :]


def called(typed: str, names: Mapping[Player, str]) -> list[Player]:
    """Whose name this is: all of it if that fits anybody, else some words, else their starts."""
    if exact := [p for p, name in names.items() if _look(typed) and _look(name) == _look(typed)]:
        return exact
    asked, known = _words(typed), {player: _words(name) for player, name in names.items()}
    for fits in (str.__eq__, str.startswith) if asked else ():
        found = [
            player
            for player, words in known.items()
            if all(any(fits(word, part) for word in words) for part in asked)
        ]
        if found:
            return found
    return []


def _words(name: str) -> set[str]:
    """In lower case, with no accents."""
    bare = regex.sub(r"\p{M}", "", normalize("NFKD", name)).casefold()
    return set(regex.findall(r"[\p{L}\p{N}]+", bare))


def mention(label: str, user_id: int) -> str:
    return f'<a href="tg://user?id={user_id}">{label}</a>'


def group_label(title: str) -> str:
    return escape(tidy_name(title, 32) or "…")
