"""Habits for both modes of Yesss!"""

import re
from collections.abc import Sequence
from itertools import combinations

from engine.yesss.sprint.state import SPRINT_MS
from tgbot.playground.habits.move import Move, Seat, buttons, is_owed, offered, stretches
from tgbot.playground.habits.words import best_theme, theme_of
from tgbot.playground.telegram import Button, Message
from tgbot.screens.callbacks import Kind

PAIR = re.compile(r"([1-7] \S+) \+ ([1-7] \S+)")
OBJECT = re.compile(r"(?<!\S)([1-7])([^\w\s:.,]+)")
ALL_PAIRS = tuple(a + b for a, b in combinations("1234567", 2))
RETURNS_A_HARD_PAIR = 0.2
# Each pick and word brings a person a new prompt, which pushes the one being read upwards.
PICK_S = (5, 10)
WORD_S = (4, 9)
# The first answer settles a clue for everybody, so a person needs a head start.
SPRINT_ANSWER_S = (12, 24)
SPRINT_GUESS_S = (20, 40)
SPRINT_CLUE_S = (5, 20)


def pick_pair(message: Message, seat: Seat) -> Move | None:
    if not ((tokens := offered(message, "p")) and is_owed(message)):
        return None
    return Move(message, [seat.dice.choice(tokens)], think_s=PICK_S)


def say_word(message: Message, seat: Seat) -> Move | None:
    if not ("✍" in message.text and is_owed(message)):
        return None
    if not (shown := next(filter(None, map(PAIR.fullmatch, stretches(message, "bold"))), None)):
        return None
    rulers = [other for other in message.chat.messages if offered(other, "t")]
    heard = [theme_of(word) for ruler in rulers for word in stretches(ruler, "bold")]
    theme, back = best_theme(shown.groups(), seat.dice, heard), offered(message, "r")
    if back and theme.count_in(shown.groups()) < 2 and seat.dice.random() < RETURNS_A_HARD_PAIR:
        return Move(message, back)
    return Move(message, text=theme.words[seat.language], think_s=WORD_S)


def vote(message: Message, seat: Seat) -> Move | None:
    if not ((ruler := offered(message, "t")) and is_owed(message)):
        return None
    revealed = [a[0] + b[0] for a, b in PAIR.findall(message.text)]
    pairs = [pair for pair in ALL_PAIRS if pair not in revealed]
    return Move(message, seat.dice.choice(_best_fits(message, ruler, pairs)))


def get_ready(message: Message, seat: Seat) -> Move | None:
    return Move(message, ready) if (ready := offered(message, "rdy")) else None


def answer_clue(message: Message, seat: Seat) -> Move | None:
    if not (ruler := offered(message, "pnt")):
        return None
    fits = _best_fits(message, ruler, _pairs_left([message]))
    think_s = SPRINT_ANSWER_S if len(fits) == 1 else SPRINT_GUESS_S
    return Move(message, seat.dice.choice(fits), think_s=think_s)


def give_clue(go: Message, seat: Seat) -> Move | None:
    """One clue at a time, as a reply to the message that started the sprint."""
    if len(objects := dict(OBJECT.findall(go.text))) != 7:
        return None
    since = [message for message in go.chat.messages if message.id >= go.id]
    said = sum(message.reply_to is go and not message.sender.is_bot for message in since)
    is_over = since[-1].sent_ms >= go.sent_ms + SPRINT_MS or any(
        buttons(message, Kind.AGAIN) for message in since
    )
    is_waiting = not since[-1].sender.is_bot or any(offered(message, "bak") for message in since)
    if is_over or is_waiting or said >= len(ALL_PAIRS):
        return None
    left = _pairs_left(since)
    ideas = [
        (pair, best_theme([objects[number] for number in pair], seat.dice))
        for pair in seat.dice.sample(left, len(left))
    ]
    pair, theme = max(ideas, key=lambda idea: idea[1].count_in([objects[n] for n in idea[0]]))
    text = f"{pair} {theme.words[seat.language]}"
    return Move(go, text=text, think_s=SPRINT_CLUE_S, occasion=said)


def _pairs_left(messages: Sequence[Message]) -> Sequence[str]:
    """Pairs only ever leave the table, so the shortest list is the latest."""
    lists = (code.split() for message in messages for code in stretches(message, "code"))
    known = [pairs for pairs in lists if pairs and set(pairs) <= set(ALL_PAIRS)]
    return min(known, key=len) if known else ALL_PAIRS


def _best_fits(
    message: Message, ruler: Sequence[Button], pairs: Sequence[str]
) -> list[list[Button]]:
    """The pairs that fit the word best: all of them, if it is not one that stand-ins know."""
    bold = reversed(stretches(message, "bold"))
    theme = next(filter(None, map(theme_of, bold)), None)
    choices = [[ruler[int(number) - 1] for number in pair] for pair in pairs]
    fits = [theme.count_in([button.text for button in two]) if theme else 0 for two in choices]
    return [two for two, fit in zip(choices, fits, strict=True) if fit == max(fits)]


HABITS = (pick_pair, say_word, vote, get_ready, answer_clue, give_clue)
