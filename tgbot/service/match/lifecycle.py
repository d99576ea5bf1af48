"""The life of a match.

    LOBBY ──start──▶ PLAYING ──finish──▶ OVER ──retire──▶ RETIRED ──▶ deleted
      │              │     ▲                                 ▲
      │              ▼     │                                 │
      │          paused, waiting, queued                     │
      └──────────────────────────close───────────────────────┘

LOBBY    People take seats and the host chooses how to play. There is no game state yet.
PLAYING  The rules run. Three things can hold play up, and more than one at a time:
         paused   The host stopped the clocks, or the bot was removed from the group. No move can be
                  made. A host's pause lapses after a week.
         waiting  Too few are left for the rules to go on. Unless enough come, the game is stopped.
         queued   A sprint waits for room in the bot's flood budget, and starts at a known time.
OVER     The result stands, and the room is free for another game. For a while the match may still
         take what changes no score, such as a story that is yet to be told.
RETIRED  It takes nothing more. It is kept only until its last chat has been drawn.
"""

from enum import StrEnum

from msgspec import Struct

from engine.pacing import DAY_MS, MINUTE_MS, Pace
from engine.table import Player

PAUSE_MS = 7 * DAY_MS


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
    RETIRED = "retired"


class Lifecycle(Struct, kw_only=True, omit_defaults=True):
    phase: Phase
    since_ms: int  # when this phase began
    # Who was seated at the start.
    starters: tuple[Player, ...] = ()
    paused_ms: int | None = None
    paused_by_removal: bool = False
    waiting_ms: int | None = None
    will_wait: bool = False  # the group chose to wait for more players
    queued_until_ms: int | None = None

    def start(self, players: tuple[Player, ...], now_ms: int) -> None:
        assert self.phase is Phase.LOBBY
        self.phase, self.since_ms, self.starters = Phase.PLAYING, now_ms, players

    def pause(self, now_ms: int, *, by_removal: bool = False) -> None:
        assert self.phase is Phase.PLAYING
        if self.paused_ms is None:
            self.paused_ms, self.paused_by_removal = now_ms, by_removal

    def resume(self) -> int:
        """Returns when the pause began."""
        assert self.paused_ms is not None
        paused_ms, self.paused_ms, self.paused_by_removal = self.paused_ms, None, False
        return paused_ms

    def note_too_few(self, too_few: bool, now_ms: int) -> None:
        if not too_few:
            self.waiting_ms, self.will_wait = None, False
        elif self.waiting_ms is None:
            self.waiting_ms = self.paused_ms or now_ms

    def agree_to_wait(self) -> None:
        self.will_wait = True

    def queue(self, until_ms: int | None) -> None:
        self.queued_until_ms = until_ms

    def finish(self, now_ms: int) -> None:
        assert self.phase is Phase.PLAYING
        self._enter(Phase.OVER, now_ms)

    def retire(self, now_ms: int) -> None:
        """From any phase: this is also how a lobby is closed."""
        self._enter(Phase.RETIRED, now_ms)

    def waiting_ends_ms(self, pace: Pace) -> int | None:
        """When a game with too few players ends by itself."""
        if self.waiting_ms is None:
            return None
        return self.waiting_ms + (10 * MINUTE_MS if pace is Pace.LIVE else 7 * DAY_MS)

    def postpone(self, lost_ms: int) -> None:
        """Time that was lost does not count towards any limit of this phase."""
        if self.phase is not Phase.PLAYING:
            self.since_ms += lost_ms
        if self.waiting_ms is not None:
            self.waiting_ms += lost_ms
        if self.queued_until_ms is not None:
            self.queued_until_ms += lost_ms

    def set_back(self, ms: int) -> None:
        """The clock itself was set back, so a pause began that much earlier too."""
        self.postpone(-ms)
        if self.paused_ms is not None:
            self.paused_ms -= ms

    def _enter(self, phase: Phase, now_ms: int) -> None:
        self.phase, self.since_ms = phase, now_ms
        self.paused_ms = self.waiting_ms = self.queued_until_ms = None
