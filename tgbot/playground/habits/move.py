"""What a habit is given and what it returns, and how it reads a message."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random

from tgbot.playground.telegram import Button, Message, Person
from tgbot.screens.callbacks import Kind, unpack
from tgbot.screens.language import language_of


@dataclass(frozen=True, slots=True)
class Move:
    """Buttons of a message to press in order, or a text to send in answer to it."""

    message: Message
    taps: Sequence[Button] = ()
    text: str | None = None
    think_s: tuple[float, float] = (1, 3)
    """How long it takes to make up one's mind, at least and at most."""
    occasion: Hashable = None
    """A move is made once on each occasion. By default, each edit of its message is a new one."""
    edits: int = 0
    """How often the message had been edited when the move was thought of."""
    subject: str | None = None
    """For a move that no one message asks for. Its text is sent as no reply, and the thinking goes
    on when a new message comes."""


@dataclass(frozen=True, slots=True)
class Seat:
    person: Person
    dice: Random

    @property
    def language(self) -> str:
        return language_of(self.person.language_code)


Habit = Callable[[Message, Seat], Move | None]
"""The move that a message of the bot's calls for, or None if this habit does not recognise it."""


def buttons(message: Message, kind: Kind, verb: str | None = None) -> list[Button]:
    """The buttons of one kind. The verb of a game's button is its action's tag."""
    return [
        button
        for button in message.buttons
        if (data := unpack(button.callback_data or ""))
        and data.kind is kind
        and verb in (None, data.argument.partition(":")[0] if kind is Kind.MOVE else data.verb)
    ]


def offered(message: Message, tag: str) -> list[Button]:
    """A game's buttons for one action. Stand-ins leave those in the group to people."""
    return buttons(message, Kind.MOVE, tag) if message.chat.kind == "private" else []


def asks_for(message: Message, prompt: str) -> bool:
    """Whether a hand shows this kind of prompt. Its `Later` button names the prompt's key."""
    keys = (arguments(button)[0] for button in buttons(message, Kind.HAND, "later"))
    return any(key.partition(".")[0] == prompt for key in keys)


def arguments(button: Button) -> tuple[str, ...]:
    data = unpack(button.callback_data or "")
    return data.arguments if data else ()


def match_of(button: Button) -> str | None:
    data = unpack(button.callback_data or "")
    return data.id if data else None


def is_owed(message: Message) -> bool:
    """A prompt shows its deadline until it is answered, and not while the game is paused."""
    return message.chat.kind == "private" and any(e.unix_time for e in message.entities)


def stretches(message: Message, style: str) -> list[str]:
    """The parts of a message that are `bold`, say, or `code`."""
    units = message.text.encode("utf-16-le")
    return [
        units[2 * entity.offset : 2 * (entity.offset + entity.length)].decode("utf-16-le")
        for entity in message.entities
        if entity.type == style
    ]
