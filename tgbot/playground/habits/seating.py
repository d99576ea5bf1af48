"""Habits around any game: taking a seat, and coming back to it."""

from tgbot.playground.habits.move import Move, Seat, buttons
from tgbot.playground.telegram import Message
from tgbot.screens.callbacks import Kind


def join_lobby(message: Message, seat: Seat) -> Move | None:
    join = buttons(message, Kind.LOBBY, "join")
    return Move(message, join, think_s=(0.5, 2), occasion="once") if join else None


def come_back(message: Message, seat: Seat) -> Move | None:
    back = buttons(message, Kind.CONTROL, "back")
    return Move(message, back, occasion="once") if back else None


HABITS = (join_lobby, come_back)
