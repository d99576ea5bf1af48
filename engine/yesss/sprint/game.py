"""The phases of a sprint, and its clock.

READY    Everybody has the board. The clock starts when all are ready, or after a minute if two are.
         Otherwise the sprint is CALLED_OFF.
RUNNING  Anybody gives clues and answers them, as `moves` says. Nobody owes a move, so nobody is
         waited for. It ends with TIME_UP at the stored deadline, CLEARED when the last pair goes,
         or STOPPED.
"""

from collections.abc import Mapping
from typing import assert_never

from msgspec.structs import replace

from engine.game import Alarm, Cue, Game, Outcome, Owed, Policies, Setup, Step
from engine.pacing import Pace
from engine.table import Player, Presence, Table
from engine.yesss.objects import object_ids
from engine.yesss.pairs import NUMBERS
from engine.yesss.sprint import moves, views
from engine.yesss.sprint.actions import (
    Answer,
    Complete,
    Decide,
    Discard,
    Move,
    Next,
    Offer,
    Pick,
    Point,
    Ready,
    Refused,
    Say,
    TakeBack,
    Warned,
)
from engine.yesss.sprint.computer_seat import Teammate
from engine.yesss.sprint.hands import deal
from engine.yesss.sprint.state import READY_MS, SPRINT_MS, Fate, Hand, Phase, State
from engine.yesss.sprint.views import PrivateView, PublicView


class Sprint(Game[State, Move, PublicView, PrivateView]):
    key = "sprint"
    min_players = 2
    max_players = 7
    timed = True
    deck_name = "objects"
    state_type = State

    @property
    def policies(self) -> Policies:
        return Policies(one_clock=True, takes_all_text=True, quick=True, team=True)

    def deck(self, bold: bool) -> tuple[str, ...]:
        return object_ids()

    def drawn(self, state: State) -> tuple[str, ...]:
        return state.board

    def waits(self, players: int, pace: Pace, choices: Mapping[str, str]) -> int:
        """Once for Ready, and once for the clock."""
        return 2

    def start(self, setup: Setup, now_ms: int) -> Step[State]:
        table, board = Table.of(setup.players), setup.deck[: len(NUMBERS)]
        deadline_ms = now_ms + READY_MS
        return Step(State(table=table, board=board, phase=Phase.READY, deadline_ms=deadline_ms))

    def table(self, state: State) -> Table:
        return state.table

    def apply(
        self, state: State, player: Player, action: Move, now_ms: int
    ) -> Step[State] | Refused:
        if state.phase.over or _out_of_time(state, now_ms):
            return Refused.OVER
        after = _move(state, player, action, now_ms)
        return after if isinstance(after, Refused) else Step(_advance(after, now_ms))

    def owed(self, state: State) -> tuple[Owed, ...]:
        return ()

    def miss(self, state: State, move: Owed, now_ms: int) -> Step[State]:
        return Step(state)

    def alarms(self, state: State) -> tuple[Alarm, ...]:
        if state.phase is Phase.READY:
            return (Alarm("start", state.deadline_ms),)
        if state.phase is Phase.RUNNING:
            warnings = (Alarm(f"warn{ms}", state.deadline_ms - ms) for ms in state.warnings_ms)
            return (*warnings, Alarm("end", state.deadline_ms))
        return ()

    def ring(self, state: State, alarm: Alarm, now_ms: int) -> Step[State]:
        if alarm not in self.alarms(state):
            return Step(state)
        if state.phase is Phase.READY:
            enough = len(state.team) >= self.min_players
            return Step(_begin(state, now_ms) if enough else replace(state, phase=Phase.CALLED_OFF))
        if alarm.id == "end" or _out_of_time(state, now_ms):
            return Step(_end(state, Phase.TIME_UP, now_ms))
        # A late warning tells the time that is really left, and stands for all that are due.
        left_ms = state.deadline_ms - max(now_ms, alarm.at_ms)
        state = replace(state, warnings_ms=tuple(ms for ms in state.warnings_ms if ms < left_ms))
        warned = (Warned(to=player, left_ms=left_ms, score=state.score) for player in state.team)
        return Step(state, tuple(warned))

    def set_presence(
        self, state: State, player: Player, presence: Presence, now_ms: int
    ) -> Step[State]:
        is_new = player not in state.table.scores
        returns = player not in state.table.seats
        state = replace(state, table=state.table.with_presence(player, presence))
        if state.phase.over:
            return Step(state)
        if presence is not Presence.HERE:
            for clue in state.open_clues:
                if state.clues[clue].speaker == player:
                    state = state.with_fate(clue, Fate.TAKEN_BACK)
        elif state.phase is Phase.RUNNING and is_new:
            state = replace(state, ready=(*state.ready, player))
        elif state.phase is Phase.RUNNING and returns and (hand := state.hands.get(player)):
            # Their chat is drawn afresh, and must not show the clock as it was.
            state = state.with_hand(player, Hand(joined=state.standing(now_ms), dealt=hand.dealt))
        return Step(_advance(state, now_ms))

    def cue(self, state: State) -> Cue | None:
        if state.phase is Phase.READY:
            return Cue("ready")
        return Cue("go", busy_ms=SPRINT_MS) if state.phase is Phase.RUNNING else None

    def stop(self, state: State, now_ms: int) -> Step[State]:
        return Step(state if state.phase.over else _end(state, Phase.STOPPED, now_ms))

    def outcome(self, state: State) -> Outcome | None:
        if not state.phase.over:
            return None
        return Outcome(
            scores=dict.fromkeys(state.hands, state.score),
            team_score=state.score if state.hands else None,
            called_off=state.phase is Phase.CALLED_OFF,
            for_the_record=state.phase in (Phase.TIME_UP, Phase.CLEARED),
        )

    def computer(self) -> Teammate:
        return Teammate()

    def public_view(self, state: State) -> PublicView:
        return views.public_view(state)

    def private_view(self, state: State, player: Player) -> PrivateView:
        return views.private_view(state, player)


def _move(state: State, player: Player, action: Move, now_ms: int) -> State | Refused:
    if isinstance(action, Ready):
        if player in state.ready:
            return Refused.ALREADY_READY
        return replace(state, ready=(*state.ready, player))
    if player not in state.ready:
        return Refused.NOT_READY
    if state.phase is Phase.READY:
        return Refused.NOT_STARTED
    match action:
        case Say():
            return moves.say(state, player, action, now_ms)
        case Pick():
            return moves.pick(state, player, action, now_ms)
        case Complete():
            return moves.complete(state, player, action, now_ms)
        case Discard():
            return moves.discard(state, player, action, now_ms)
        case TakeBack():
            return moves.take_back(state, player, action)
        case Point():
            return moves.point(state, player, action, now_ms)
        case Answer():
            return moves.answer(state, player, action, now_ms)
        case Offer():
            return moves.offer(state, player, action)
        case Decide():
            return moves.decide(state, player, action, now_ms)
        case Next():
            return moves.move_on(state, player, action, now_ms)
        case _:
            assert_never(action)


def _advance(state: State, now_ms: int) -> State:
    """Whatever follows by itself from a move, or from somebody coming or going."""
    if state.phase is Phase.RUNNING:
        return deal(state, now_ms) if state.pairs else _end(state, Phase.CLEARED, now_ms)
    if len(state.table.here) < Sprint.min_players:
        return replace(state, phase=Phase.CALLED_OFF)
    return _begin(state, now_ms) if state.team == state.table.here else state


def _begin(state: State, now_ms: int) -> State:
    return deal(replace(state, phase=Phase.RUNNING, deadline_ms=now_ms + SPRINT_MS), now_ms)


def _end(state: State, phase: Phase, now_ms: int) -> State:
    for clue in state.open_clues:
        state = state.with_fate(clue, Fate.UNANSWERED)
    return deal(replace(state, phase=phase, spare_ms=state.standing(now_ms).left_ms), now_ms)


def _out_of_time(state: State, now_ms: int) -> bool:
    return state.phase is Phase.RUNNING and now_ms >= state.deadline_ms
