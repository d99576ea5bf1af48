"""Stand-ins: seats that play by themselves, with no claim to be clever.

A stand-in sees its own private chat and the group, and acts by buttons and text. What it does
about a message is decided by the first of its habits that recognises it. A habit goes by what a
person would see in any language (numbers, emoji, a button's colour), and reads callback data only
where a label cannot tell.
"""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from tgbot.playground.telegram import Button, Chat, Message, NotPossibleError, Person
from tgbot.screens.callbacks import Callback, Kind, unpack

RECENT_MESSAGES = 40
"""How far back a stand-in scrolls."""
PAUSE_S = (0.7, 2.0)


@dataclass(frozen=True, slots=True)
class Move:
    """Buttons to press in order, and then a text to send as a reply. With neither, it is a pass."""

    key: Hashable = None
    """A message gets one move for each key, so a habit varies it to act there again."""
    taps: Sequence[Button] = ()
    text: str | None = None


Habit = Callable[[Message, Random], Move | None]
"""The move that a message of the bot's calls for, or None if this habit does not recognise it."""


def callback_of(button: Button) -> Callback | None:
    return unpack(button.callback_data or "")


def join_lobby(message: Message, chance: Random) -> Move | None:
    for button in message.buttons:
        if (data := callback_of(button)) and (data.kind, data.verb) == (Kind.LOBBY, "join"):
            return Move(key=data.id, taps=[button])
    return None


def answer_prompt(message: Message, chance: Random) -> Move | None:
    """Press one of a private prompt's moves: a green or blue one, like Ready, and never a red."""
    if message.chat.kind != "private":
        return None
    moves = [
        button
        for button in message.buttons
        if (data := callback_of(button)) and data.kind is Kind.MOVE and button.style != "danger"
    ]
    inviting = [button for button in moves if button.style]
    return Move(taps=[chance.choice(inviting or moves)]) if moves else None


# A game's own habits go before `answer_prompt`, which takes whatever is left.
HABITS: Sequence[Habit] = (join_lobby, answer_prompt)


class StandIn:
    def __init__(
        self,
        person: Person,
        group: Chat,
        habits: Sequence[Habit] = HABITS,
        pause_s: tuple[float, float] = PAUSE_S,
    ) -> None:
        self.playing = False
        self._person = person
        self._group = group
        self._habits = habits
        self._pause_s = pause_s
        self._chance = Random(person.id)
        self._made: set[tuple[Message, Hashable]] = set()

    def next_move(self) -> tuple[Message, Move] | None:
        """The newest message still to be answered. The private chat comes first."""
        if not self.playing:
            return None
        for chat in (self._person.chat, self._group):
            for message in reversed(chat.messages[-RECENT_MESSAGES:]):
                move = self._move_for(message) if message.sender.is_bot else None
                if move and (move.taps or move.text) and (message, move.key) not in self._made:
                    return message, move
        return None

    async def take_turn(self) -> None:
        """Think for a moment, look again, since the chat may have moved on, and make one move."""
        await asyncio.sleep(self._chance.uniform(*self._pause_s))
        if not (found := self.next_move()):
            return
        message, move = found
        # While the bot is down, Telegram's app gives up on a press too; it is made again later.
        with suppress(TimeoutError):
            with suppress(NotPossibleError):
                await self._make(message, move)
            self._made.add((message, move.key))

    def _move_for(self, message: Message) -> Move | None:
        return next(filter(None, (habit(message, self._chance) for habit in self._habits)), None)

    async def _make(self, message: Message, move: Move) -> None:
        for button in move.taps:
            link = button.url or (await self._person.press(message, button)).url
            if link:
                await self._person.open_link(link)
        if move.text:
            await self._person.say(move.text, reply_to=message)
