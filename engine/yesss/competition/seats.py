"""Changing seats: asked for during a turn, and carried out at its end for a brain."""

from msgspec.structs import replace

from engine.table import Player, Table
from engine.yesss.competition.actions import Refused
from engine.yesss.competition.state import SeatChange, SeatResult, State

PRICE = 1


def why_not_ask(state: State, player: Player) -> Refused | None:
    if state.turn.over:
        return Refused.TURN_OVER
    if state.turn.number == state.turns:
        return Refused.LAST_TURN
    return None if player in state.turn.players else Refused.NOT_IN_TURN


def ask_for_seat(state: State, player: Player, left_of: Player | None) -> State | Refused:
    """A new wish replaces the player's earlier one and goes last. None only withdraws it."""
    if refused := why_not_ask(state, player):
        return refused
    changes = tuple(change for change in state.turn.seat_changes if change.player != player)
    if left_of is not None:
        if left_of == player or left_of not in state.table.seats:
            return Refused.NO_SUCH_CHOICE
        changes += (SeatChange(player, left_of),)
    return state.with_turn(replace(state.turn, seat_changes=changes))


def change_seats(state: State) -> State:
    table, done = state.table, []
    for change in state.turn.seat_changes:
        result = _result(table, change)
        if result is SeatResult.MOVED:
            table = table.move_left_of(change.player, change.left_of).award({change.player: -PRICE})
        done.append(replace(change, result=result))
    return replace(state, table=table, turn=replace(state.turn, seat_changes=tuple(done)))


def _result(table: Table, change: SeatChange) -> SeatResult:
    seated = change.player in table.seats and change.left_of in table.seats
    if not seated or table.leftwards(change.left_of)[0] == change.player:
        return SeatResult.NO_CHANGE
    return SeatResult.MOVED if table.scores[change.player] >= PRICE else SeatResult.NO_BRAIN
