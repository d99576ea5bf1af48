"""Habits for YeahNOPE. A stand-in has no past, so the dice decide what is true of it."""

from tgbot.playground.habits.move import Move, Seat, is_owed, offered
from tgbot.playground.habits.words import STORIES
from tgbot.playground.telegram import Message

SAYS_YEAH = 0.65
GOES_OUT = 0.35
TELLS_THE_STORY = 0.6
# A majority chooses the tile, so a person gets time to pick first.
TILE_S = (3, 7)


def choose_card_or_story(message: Message, seat: Seat) -> Move | None:
    """A card from the hand, or the best story in a tie."""
    choices = offered(message, "card") or offered(message, "vote")
    return Move(message, [seat.dice.choice(choices)]) if choices and is_owed(message) else None


def guess(message: Message, seat: Seat) -> Move | None:
    tiles, out = offered(message, "tile"), offered(message, "out")
    if not ((onward := tiles or offered(message, "in")) and is_owed(message)):
        return None
    if out and out[0].style == "danger":
        return Move(message, out)
    if out and seat.dice.random() < GOES_OUT:
        return Move(message, out * 2)
    return Move(message, [seat.dice.choice(onward)], think_s=TILE_S if tiles else (1, 3))


def answer(message: Message, seat: Seat) -> Move | None:
    if not ((answers := offered(message, "answer")) and is_owed(message)):
        return None
    yeah, nope = answers
    return Move(message, [yeah if seat.dice.random() < SAYS_YEAH else nope])


def tell_story(message: Message, seat: Seat) -> Move | None:
    if not (skip := offered(message, "skip")):
        return None
    if seat.dice.random() < TELLS_THE_STORY:
        return Move(message, text=seat.dice.choice(STORIES[seat.language]))
    return Move(message, skip)


HABITS = (choose_card_or_story, guess, answer, tell_story)
