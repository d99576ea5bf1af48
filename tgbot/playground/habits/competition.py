"""Habits for the Yesss! competition."""

from engine.yesss.computer.board import SHREWD
from engine.yesss.pairs import ALL_PAIRS, Pair
from tgbot.playground.habits.clues import Board, board_for, clues_for, guess, taps_for, word_on
from tgbot.playground.habits.move import Move, Seat, asks_for, is_owed, offered, stretches
from tgbot.playground.telegram import Message
from tgbot.screens.yesss.parts import pair_label

# A pair is hard if its best word has less than this chance of being understood.
HARD = 0.3
RETURNS_A_HARD_PAIR = 0.5
# Stand-ins share one mind, and would otherwise find nearly every word that one of them gives.
TAKES_ITS_SECOND_GUESS = 0.3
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
    word, board = word_on(message), board_for(message)
    revealed = _pairs_in(message.text.rpartition(word)[2], board)
    pair, _ = guess(word, board, seat.language, revealed, SHREWD)
    if seat.dice.random() < TAKES_ITS_SECOND_GUESS:
        pair, _ = guess(word, board, seat.language, (*revealed, pair), SHREWD)
    return Move(message, taps_for(pair, ruler))


def _pairs_in(text: str, board: Board) -> tuple[Pair, ...]:
    return tuple(pair for pair in ALL_PAIRS if pair_label(board, pair) in text)


HABITS = (pick_pair, say_word, vote)
