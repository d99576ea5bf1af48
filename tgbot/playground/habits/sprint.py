"""Habits for the Yesss! sprint."""

from itertools import takewhile

from engine.yesss.computer.board import PLAIN
from engine.yesss.computer.speaker import clearest_first
from engine.yesss.pairs import ALL_PAIRS, Pair
from tgbot.playground.habits.clues import board_for, clues_for, guess, taps_for, word_on
from tgbot.playground.habits.move import Move, Seat, buttons, offered, stretches
from tgbot.playground.telegram import Message
from tgbot.screens.callbacks import Kind

# The first answer settles a clue for everybody, so a person needs a head start.
ANSWER_S = (12, 24)
# With less than this chance of being right, it leaves a clue to the others for longer.
SURE = 0.5
GUESS_S = (20, 40)
CLUE_S = (5, 20)
_PAIRS = {f"{a}{b}": (a, b) for a, b in ALL_PAIRS}


def get_ready(message: Message, seat: Seat) -> Move | None:
    return Move(message, ready) if (ready := offered(message, "rdy")) else None


def answer_clue(message: Message, seat: Seat) -> Move | None:
    if not (ruler := offered(message, "pnt")):
        return None
    gone = frozenset(ALL_PAIRS) - set(_pairs_left(message))
    pair, chance = guess(word_on(message), board_for(message), seat.language, gone, PLAIN)
    return Move(message, taps_for(pair, ruler), think_s=ANSWER_S if chance > SURE else GUESS_S)


def give_clue(message: Message, seat: Seat) -> Move | None:
    """One clue at a time, for as long as its chat's last message lists pairs to find."""
    if message.chat.kind != "private" or message is not message.chat.messages[-1]:
        return None
    since = takewhile(lambda each: not buttons(each, Kind.AGAIN), reversed(message.chat.messages))
    if not (left := _pairs_left(message)) or any(offered(each, "bak") for each in since):
        return None
    options = clues_for(left, message, seat.language, set(ALL_PAIRS) - set(left))
    (first, second), word, _ = clearest_first(options, seat.dice)[0]
    return Move(message, text=f"{first}{second} {word}", think_s=CLUE_S, subject="clue")


def _pairs_left(message: Message) -> list[Pair]:
    lists = (code.split() for code in stretches(message, "code"))
    return [_PAIRS[each] for listed in lists if set(listed) <= _PAIRS.keys() for each in listed]


HABITS = (get_ready, answer_clue, give_clue)
