"""Giving and guessing the clues of Yesss!, with the computer's knowledge and a player's eyes.

A stand-in looks at its chats many times a second, so what it has thought once is kept.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image

from engine.yesss.computer.listener import hunch
from engine.yesss.computer.speaker import Idea, ideas
from engine.yesss.pairs import Pair
from tgbot.playground.habits.move import arguments, stretches
from tgbot.playground.telegram import Button, Message

Board = tuple[str, ...]

# How far back it reads for words that have been said.
_REMEMBERED_MESSAGES = 12

_ideas = lru_cache(maxsize=64)(ideas)
guess = lru_cache(maxsize=64)(hunch)


def board_for(message: Message) -> Board:
    """The objects on the message's own picture, or else on its chat's latest board."""
    photos = (each.photo for each in (message, *reversed(message.chat.messages)))
    return next(filter(None, map(_objects_on, filter(None, photos))), ())


def clues_for(
    pairs: Sequence[Pair], message: Message, language: str, ruled_out: Collection[Pair] = ()
) -> list[Idea]:
    """A word for each pair, and none that the message's chat has just seen."""
    recent = message.chat.messages[-_REMEMBERED_MESSAGES:]
    said = {bold for each in recent for bold in stretches(each, "bold") if bold.isalpha()}
    board = board_for(message)
    return _ideas(tuple(pairs), board, language, None, frozenset(said), frozenset(ruled_out))


def word_on(ruler: Message) -> str:
    """The word to answer stands in bold, below any news."""
    return stretches(ruler, "bold")[-1]


def taps_for(pair: Pair, ruler: Sequence[Button]) -> list[Button]:
    return [button for button in ruler if int(arguments(button)[-1]) in pair]


@lru_cache(maxsize=16)
def _objects_on(photo: bytes) -> Board:
    """A board's file names what it shows in its comment."""
    with Image.open(BytesIO(photo)) as picture:
        return tuple(picture.info.get("comment", b"").decode().split())
