"""What a lobby decides: how the game is played, and when it starts."""

from msgspec import Struct

from engine.pacing import MINUTE_MS, Pace
from engine.table import Player

# The players of a scheduled game are rung this long before it.
SUMMONS_MS = 5 * MINUTE_MS


class Lobby(Struct, kw_only=True, omit_defaults=True):
    pace: Pace
    used_ms: int  # when a person last touched it
    choices: dict[str, str] = {}
    first: Player | None = None  # who claimed the first move
    # It stays once the game has started at that time.
    scheduled_ms: int | None = None
    times_moved: int = 0
    summoned: bool = False  # the players of a scheduled game have been rung

    def schedule(self, at_ms: int | None, now_ms: int) -> None:
        """Set the time, move it, or with None drop it."""
        if at_ms != self.scheduled_ms:
            self.times_moved += self.scheduled_ms is not None
            self.scheduled_ms, self.summoned = at_ms, False
        self.used_ms = now_ms

    def drop_claims(self, player: Player) -> None:
        if self.first == player:
            self.first = None
