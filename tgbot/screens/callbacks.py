"""Callback data: `<kind>:<id>:<verb>[:<argument>...]`.

Buttons outlive releases, so a kind or a verb never changes its meaning. Anybody can send any data:
it says what is wanted, never who wants it, and holds no secret.
"""

from enum import StrEnum
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from engine.game import Action
from engine.table import Player

LIMIT_BYTES = 64
ANYBODY = "-"


class Kind(StrEnum):
    MOVE = "g"  # id: the match; verb: whose button it is; arguments: the action
    LOBBY = "l"  # id: the match
    CONTROL = "c"  # id: the match
    AGAIN = "a"  # id: the finished match
    OPEN = "o"  # id: the game
    ALONE = "n"  # id: the game
    RULES = "r"  # id: the game
    DRAFT = "t"  # id: the typed text; verb: the match; argument: the slot
    PROFILE = "p"
    SETTINGS = "s"
    DECK = "d"  # id: the group
    HAND = "h"  # id: the match; verb: `page` or `later`; argument: the key of a prompt or page
    APPLAUSE = "e"  # id: the match; verb: what is applauded; argument: the mark
    CROWD = "w"  # id: the match; arguments: an action that is a move or a guess, by who taps
    INVITATIONS = "i"  # id: the group
    NIGHT = "y"  # id: the game
    OWNER = "z"  # id: the group, if it is about one


class Callback(Struct, frozen=True):
    kind: Kind
    id: str
    verb: str
    arguments: tuple[str, ...] = ()

    @property
    def argument(self) -> str:
        return ":".join(self.arguments)


def pack(kind: Kind, id: str, verb: str = "-", *arguments: object) -> str:
    data = ":".join((kind, id, verb, *map(str, arguments)))
    if len(data.encode()) > LIMIT_BYTES:
        raise ValueError(f"Callback data of kind {kind.name} is over {LIMIT_BYTES} bytes")
    return data


def unpack(data: str) -> Callback | None:
    parts = data.split(":")
    if len(parts) < 3 or len(data) > LIMIT_BYTES or not (data.isascii() and data.isprintable()):
        return None
    try:
        return Callback(Kind(parts[0]), parts[1], parts[2], tuple(parts[3:]))
    except ValueError:
        return None


@lru_cache(maxsize=16384)
def pack_action(match_id: str, owner: Player | None, action: Action) -> str:
    """An action on a button has flat fields: numbers, booleans, enums and short strings."""
    return pack(Kind.MOVE, match_id, ANYBODY if owner is None else str(owner), *_fields(action))


def pack_open_action(match_id: str, action: Action) -> str:
    """For a button in the group that the crowd may tap too."""
    return pack(Kind.CROWD, match_id, ANYBODY, *_fields(action))


def _fields(action: Action) -> list[object]:
    return [int(f) if isinstance(f, bool) else f for f in msgspec.to_builtins(action)]


def unpack_action(callback: Callback, taps: Any) -> Action | None:
    """`taps` is the union of the actions that the game puts on buttons."""
    return _action_of(callback.arguments, taps)


# msgspec works a union out anew at each call, which takes longer than the rules do.
@lru_cache(maxsize=4096)
def _action_of(arguments: tuple[str, ...], taps: Any) -> Action | None:
    try:
        action: Action = msgspec.convert(arguments, taps, strict=False)
    except msgspec.ValidationError:
        return None
    return action
