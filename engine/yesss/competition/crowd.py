"""The crowd guesses a word's pair on the voters' ruler, from the word until its reveal."""

from collections.abc import Mapping

from engine.crowd import Answer, CrowdRules, Guess
from engine.table import Player
from engine.yesss.competition.actions import AnyAction, Point, Refused
from engine.yesss.competition.propositions import FINGER_MS
from engine.yesss.competition.state import Proposition, State
from engine.yesss.pairs import NUMBERS, pair_of


def riddle_id(turn: int, index: int) -> str:
    return f"{turn}.{index}"


class Onlookers(CrowdRules[State, AnyAction]):
    def riddles(self, state: State) -> Mapping[str, Answer]:
        unrevealed = state.turn.unrevealed
        return {riddle_id(p.turn, p.index): p.pair for p in unrevealed if p.word and p.pair}

    def is_move(self, state: State, player: Player, action: AnyAction) -> bool:
        proposition = _spoken(state, action)
        return proposition is not None and player in proposition.voters

    def guess(
        self,
        state: State,
        player: Player | None,
        action: AnyAction,
        guesses: Mapping[str, Guess],
        now_ms: int,
    ) -> tuple[str, Guess] | Refused:
        if not isinstance(action, Point) or action.number not in NUMBERS:
            return Refused.NO_SUCH_CHOICE
        proposition = _spoken(state, action)
        if proposition is None or proposition.reveal:
            return Refused.PAIR_OVER
        if player in (proposition.selector, proposition.speaker):
            return Refused.KNOWS_PAIR
        # Whoever was dealt tokens knows three pairs that it cannot be, even after leaving.
        if any(player == each.sender for each in state.turn.propositions):
            return Refused.DEALT_IN
        riddle = riddle_id(action.turn, action.index)
        guess = _point(state, guesses.get(riddle, Guess()), action.number, now_ms)
        return guess if isinstance(guess, Refused) else (riddle, guess)


def _spoken(state: State, action: AnyAction) -> Proposition | None:
    if not isinstance(action, Point) or action.turn != state.turn.number:
        return None
    return next((p for p in state.turn.propositions if p.index == action.index and p.word), None)


def _point(state: State, before: Guess, number: int, now_ms: int) -> Guess | Refused:
    """As for a voter: a second number makes the guess, and the same again takes the first back."""
    if not before.begun or now_ms - (before.begun_ms or 0) >= FINGER_MS:
        return Guess(before.answer, (number,), now_ms)
    if before.begun == (number,):
        return Guess(before.answer, (), now_ms)
    pair = pair_of(before.begun[0], number)
    return Refused.SECOND_TAP_FACE_UP if pair in state.turn.face_up else Guess(pair)
