"""Habits around any game: taking a seat, agreeing to a time, and coming back."""

from tgbot.playground.habits.move import Move, Seat, buttons
from tgbot.playground.telegram import Message
from tgbot.screens.callbacks import Kind


def join_lobby(message: Message, seat: Seat) -> Move | None:
    """In the group, or on an invitation."""
    join = buttons(message, Kind.LOBBY, "join")
    return Move(message, join, think_s=(0.5, 2), occasion="once") if join else None


def accept_time(message: Message, seat: Seat) -> Move | None:
    agree = buttons(message, Kind.LOBBY, "in")
    return Move(message, agree, occasion="once") if agree else None


def come_back(message: Message, seat: Seat) -> Move | None:
    back = buttons(message, Kind.CONTROL, "back")
    return Move(message, back, occasion="once") if back else None


HABITS = (join_lobby, accept_time, come_back)
