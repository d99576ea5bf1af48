"""What a lobby decides: how the game is played, and when it starts."""

from msgspec import Struct

from engine.pacing import DAY_MS, MINUTE_MS, Pace
from engine.table import Player

# The players of a scheduled game are rung this long before it.
SUMMONS_MS = 5 * MINUTE_MS
# These count from the last touch of a lobby that has no scheduled time.
STARTS_AFTER_MS = DAY_MS
WARNS_AFTER_MS = 2 * DAY_MS
CLOSES_AFTER_MS = 3 * DAY_MS


class Lobby(Struct, kw_only=True, omit_defaults=True):
    pace: Pace
    used_ms: int  # when a person last touched it
    choices: dict[str, str] = {}
    first: Player | None = None  # who claimed the first move
    # It stays once the game has started at that time.
    scheduled_ms: int | None = None
    times_moved: int = 0
    summoned: bool = False  # the players of a scheduled game have been rung
    # It has enough players and no scheduled time, so all that it lacks is Start.
    ready: bool = False
    times_ready: int = 0
    rings_host: bool = False  # when they are told that it is ready
    warned: bool = False  # that it is about to close

    @property
    def starts_by_itself_ms(self) -> int | None:
        """Live play needs everybody by their phone, so it never starts by itself."""
        return self.used_ms + STARTS_AFTER_MS if self.ready and self.pace is not Pace.LIVE else None

    @property
    def closes_ms(self) -> int:
        return self.used_ms + CLOSES_AFTER_MS

    def schedule(self, at_ms: int | None, now_ms: int) -> None:
        """Set the time, move it, or with None drop it."""
        if at_ms != self.scheduled_ms:
            self.times_moved += self.scheduled_ms is not None
            self.scheduled_ms, self.summoned = at_ms, False
        self.used_ms = now_ms

    def drop_claims(self, player: Player) -> None:
        if self.first == player:
            self.first = None
