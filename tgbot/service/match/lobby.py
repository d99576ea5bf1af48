"""What a lobby decides: how the game is played, when it starts, and who is invited."""

from enum import StrEnum

from msgspec import Struct

from engine.pacing import DAY_MS, MINUTE_MS, Pace
from engine.table import Player

# The players of a scheduled game are rung this long before it.
SUMMONS_MS = 5 * MINUTE_MS
# These count from the last touch of a lobby that has no scheduled time.
STARTS_AFTER_MS = DAY_MS
WARNS_AFTER_MS = 2 * DAY_MS
CLOSES_AFTER_MS = 3 * DAY_MS


class Cause(StrEnum):
    """Why somebody is invited."""

    NOTIFY = "notify"
    AGAIN = "again"
    NIGHT = "night"
    NEXT = "next"  # they found a table full, and asked for the next seat


class Terms(Struct, frozen=True, array_like=True):
    """All that can change in an invitation."""

    cause: Cause
    pace: Pace
    scheduled_ms: int | None
    kept_until_ms: int | None


class Invitee(Struct, omit_defaults=True):
    cause: Cause
    rings: bool = True
    kept_ms: int | None = None  # since when a seat is kept for them
    told: Terms | None = None
    # Telegram would not say whether they are in the group, so nothing was sent to them.
    unconfirmed: bool = False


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
    # By user id. Once the game has started, only those for whom a seat is kept.
    invited: dict[int, Invitee] = {}
    # Somebody in the group's line may want a seat here. It spares most moves a look at the group.
    awaited: bool = False
    # For a game night, when the one after this is.
    next_night_ms: int | None = None
    # The computers of the game that it repeats, which sit down once a person has.
    computers_due: int = 0

    @property
    def starts_by_itself_ms(self) -> int | None:
        """Live play needs everybody by their phone, so it never starts by itself."""
        return self.used_ms + STARTS_AFTER_MS if self.ready and self.pace is not Pace.LIVE else None

    @property
    def closes_ms(self) -> int:
        return self.used_ms + CLOSES_AFTER_MS

    @property
    def kept_for(self) -> list[int]:
        return [user_id for user_id, invitee in self.invited.items() if invitee.kept_ms]

    def kept_until_ms(self, invitee: Invitee) -> int | None:
        urgent = self.pace is Pace.LIVE and self.scheduled_ms is None
        return invitee.kept_ms and invitee.kept_ms + (10 * MINUTE_MS if urgent else DAY_MS)

    def terms(self, invitee: Invitee) -> Terms:
        return Terms(invitee.cause, self.pace, self.scheduled_ms, self.kept_until_ms(invitee))

    def schedule(self, at_ms: int | None, now_ms: int) -> None:
        """Set the time, move it, or with None drop it."""
        if at_ms != self.scheduled_ms:
            self.times_moved += self.scheduled_ms is not None
            self.scheduled_ms, self.summoned = at_ms, False
        self.used_ms = now_ms

    def drop_claims(self, player: Player) -> None:
        if self.first == player:
            self.first = None
