"""A match's clock: the deadline of each owed move, and how far game time is behind real time."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from engine.game import Owed
from engine.pacing import (
    HOUR_MS,
    REMINDER_SHARE,
    Hours,
    Pace,
    deadline_ms,
    is_quiet,
    postponed_ms,
    quiet_ends_ms,
)
from engine.table import Player

HoursOf = Callable[[Player], Hours]


class Due(Struct, kw_only=True, omit_defaults=True):
    """The times of an owed move."""

    player: Player
    kind: str
    opened_ms: int
    remind_ms: int
    deadline_ms: int
    rings: bool = False
    reminded: bool = False

    def postpone(self, from_ms: int, until_ms: int, pace: Pace, hours: Hours) -> None:
        """Its clock stood still between these instants."""
        self.opened_ms += until_ms - from_ms
        self.remind_ms = postponed_ms(self.remind_ms, from_ms, until_ms, pace, hours)
        self.deadline_ms = postponed_ms(self.deadline_ms, from_ms, until_ms, pace, hours)

    def recount(self, pace: Pace, hours: Hours) -> None:
        """Its player has new hours. It gets no shorter, and does not end while they sleep."""
        remind_ms = deadline_ms(self.opened_ms, pace, hours, REMINDER_SHARE)
        self.remind_ms = quiet_ends_ms(max(self.remind_ms, remind_ms), hours)
        self.deadline_ms = max(self.deadline_ms, deadline_ms(self.opened_ms, pace, hours))
        if is_quiet(self.deadline_ms - 1, hours) or self.deadline_ms <= self.remind_ms:
            self.deadline_ms = quiet_ends_ms(self.deadline_ms, hours) + HOUR_MS


class Cue(Struct, kw_only=True):
    """Something that all players must see before their shared clock may run."""

    name: str
    given_ms: int
    # The time up to which the clock has already stood still for this cue.
    waited_ms: int


class MatchClock(Struct, kw_only=True, omit_defaults=True):
    # Outages up to here have been made up for.
    credited_ms: int
    # The store's total of setbacks that the times here allow for.
    setback_ms: int = 0
    lag_ms: int = 0
    dues: dict[str, Due] = {}
    cue: Cue | None = None

    def dues_of(self, player: Player) -> list[Due]:
        return [due for due in self.dues.values() if due.player == player]

    def follow(
        self,
        owed: Iterable[Owed],
        start_ms: int,
        pace: Pace,
        hours_of: HoursOf,
        looking: Player | None,
    ) -> set[Player]:
        """Drop the moves that are no longer owed, and start the new. Returns whose those are."""
        moves = {move.id: move for move in owed}
        self.dues = {move_id: self.dues[move_id] for move_id in moves if move_id in self.dues}
        asked = set()
        for move in moves.values():
            if move.id not in self.dues:
                hours = hours_of(move.player)
                asked.add(move.player)
                self.dues[move.id] = Due(
                    player=move.player,
                    kind=move.kind,
                    opened_ms=start_ms,
                    remind_ms=deadline_ms(start_ms, pace, hours, REMINDER_SHARE),
                    deadline_ms=deadline_ms(start_ms, pace, hours),
                    rings=move.player != looking and not self.dues_of(move.player),
                )
        return asked

    def stand_still(self, from_ms: int, until_ms: int, pace: Pace, hours_of: HoursOf) -> None:
        self.lag_ms += until_ms - from_ms
        for due in self.dues.values():
            due.postpone(from_ms, until_ms, pace, hours_of(due.player))
        if self.cue:
            self.cue.waited_ms += until_ms - from_ms

    def set_back(self, total_ms: int) -> int:
        """Move every time back with the clock. Returns by how much."""
        ms, self.setback_ms = total_ms - self.setback_ms, total_ms
        self.credited_ms -= ms
        self.lag_ms -= ms
        for due in self.dues.values():
            due.opened_ms -= ms
            due.remind_ms -= ms
            due.deadline_ms -= ms
        if self.cue:
            self.cue.given_ms -= ms
            self.cue.waited_ms -= ms
        return ms
