"""Habits for YeahNOPE. A stand-in has no past, so the dice decide what is true of it."""

from tgbot.playground.habits.move import Move, Seat, arguments, buttons, is_owed, offered
from tgbot.playground.telegram import Message
from tgbot.screens.callbacks import Kind

STORIES = {
    "en": ("It seemed a good idea at the time.", "My family still brings it up every year."),
    "fr": ("Sur le moment, l’idée semblait bonne.", "Ma famille en parle encore chaque année."),
    "de": ("Damals schien es eine gute Idee.", "Meine Familie erzählt es heute noch."),
    "es": ("En su momento parecía buena idea.", "Mi familia aún lo cuenta cada año."),
    "ru": ("Тогда это казалось хорошей идеей.", "В семье до сих пор об этом вспоминают."),
}
SAYS_YEAH = 0.65
GOES_OUT = 0.35
TELLS_THE_STORY = 0.6
APPLAUDS = 0.5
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
    if out and seat.dice.random() < GOES_OUT:
        return Move(message, out * 2)
    return Move(message, [seat.dice.choice(onward)], think_s=TILE_S if tiles else (1, 3))


def answer(message: Message, seat: Seat) -> Move | None:
    if not ((answers := offered(message, "answer")) and is_owed(message)):
        return None
    yeah = str(int(seat.dice.random() < SAYS_YEAH))
    return Move(message, [button for button in answers if arguments(button)[-1] == yeah])


def tell_story(message: Message, seat: Seat) -> Move | None:
    if not (skip := offered(message, "skip")):
        return None
    if seat.dice.random() < TELLS_THE_STORY:
        return Move(message, text=seat.dice.choice(STORIES[seat.language]))
    return Move(message, skip)


def applaud(message: Message, seat: Seat) -> Move | None:
    """On the copy in its private chat, so never a story of its own. It makes up its mind once."""
    if not (message.chat.kind == "private" and (marks := buttons(message, Kind.APPLAUSE))):
        return None
    taps = [seat.dice.choice(marks)] if seat.dice.random() < APPLAUDS else []
    return Move(message, taps, occasion="once")


HABITS = (choose_card_or_story, guess, answer, tell_story, applaud)
