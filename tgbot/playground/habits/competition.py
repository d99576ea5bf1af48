"""Habits for the Yesss! competition."""

from engine.yesss.computer.board import SHREWD
from engine.yesss.pairs import ALL_PAIRS, Pair
from tgbot.playground.habits.clues import Board, board_for, clues_for, guess, taps_for, word_on
from tgbot.playground.habits.move import (
    Move,
    Seat,
    asks_for,
    buttons,
    is_owed,
    match_of,
    offered,
    stretches,
)
from tgbot.playground.telegram import Message
from tgbot.screens.callbacks import Kind
from tgbot.screens.yesss.parts import pair_label

# A pair is hard if its best word has less than this chance of being understood.
HARD = 0.3
RETURNS_A_HARD_PAIR = 0.5
# Stand-ins share one mind, and would otherwise find nearly every word that one of them gives.
TAKES_ITS_SECOND_GUESS = 0.3
# How far back an onlooker reads for this turn's reveals.
TURN_POSTS = 20
PICK_S = (2, 5)
WORD_S = (3, 7)


def pick_pair(message: Message, seat: Seat) -> Move | None:
    if not ((tokens := offered(message, "p")) and is_owed(message)):
        return None
    return Move(message, [seat.dice.choice(tokens)], think_s=PICK_S)


def say_word(message: Message, seat: Seat) -> Move | None:
    if not (asks_for(message, "word") and is_owed(message)):
        return None
    pairs = _pairs_in(" ".join(stretches(message, "bold")), board_for(message))
    [idea] = clues_for(pairs[-1:], message, seat.language)
    back = offered(message, "r")
    if back and idea.clarity < HARD and seat.dice.random() < RETURNS_A_HARD_PAIR:
        return Move(message, back)
    return Move(message, text=idea.word, think_s=WORD_S)


def vote(message: Message, seat: Seat) -> Move | None:
    if not ((ruler := offered(message, "t")) and is_owed(message)):
        return None
    revealed = message.text.rpartition(word_on(message))[2]
    return Move(message, taps_for(_pair_meant(message, revealed, seat), ruler))


def guess_along(post: Message, seat: Seat) -> Move | None:
    """From the crowd, on a word's post in the group, in a game that has dealt it no hand."""
    if not (ruler := buttons(post, Kind.CROWD)):
        return None
    held = (each for hand in seat.person.chat.messages for each in buttons(hand, Kind.HAND))
    if match_of(ruler[0]) in map(match_of, held):
        return None
    posts = post.chat.messages[-TURN_POSTS:]
    revealed = " ".join(bold for each in posts for bold in stretches(each, "bold"))
    return Move(post, taps_for(_pair_meant(post, revealed, seat), ruler), occasion="once")


def _pair_meant(ruler: Message, revealed: str, seat: Seat) -> Pair:
    """`revealed` is a text that shows the pairs which it cannot be."""
    word, board = word_on(ruler), board_for(ruler)
    ruled_out = _pairs_in(revealed, board)
    pair, _ = guess(word, board, seat.language, ruled_out, SHREWD)
    if seat.dice.random() < TAKES_ITS_SECOND_GUESS:
        pair, _ = guess(word, board, seat.language, (*ruled_out, pair), SHREWD)
    return pair


def _pairs_in(text: str, board: Board) -> tuple[Pair, ...]:
    return tuple(pair for pair in ALL_PAIRS if pair_label(board, pair) in text)


HABITS = (pick_pair, say_word, vote, guess_along)
