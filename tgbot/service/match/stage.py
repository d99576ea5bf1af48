"""Games against one clock share the bot's flood budget, which carries only so many at once.

One that would not be served in time is given a later start, and its clock stands still until then.
"""

from typing import ClassVar

from msgspec import Struct

from tgbot.service.match.clock import Cue
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.store.documents import Document
from tgbot.store.unit import Unit

# A player in a fast sprint costs about 0.3 calls a second. This leaves a quarter of the 30 to all
# other games.
MOST_SEATS = 75
# The time that the results of one game take to go out, before the next has its seats.
CHANGEOVER_MS = 5000


class Booking(Struct, frozen=True, array_like=True):
    from_ms: int
    until_ms: int
    seats: int


class Stage(Document, kw_only=True):
    """The seats that sprints have booked in the flood budget. The whole bot has one."""

    kind: ClassVar[str] = "stage"
    bookings: dict[str, Booking] = {}  # by match

    def book(self, match_id: str, seats: int, lasts_ms: int, now_ms: int) -> int:
        """Returns the first time from now at which there is room. Nobody is overtaken."""
        self.bookings = {key: b for key, b in self.bookings.items() if b.until_ms > now_ms}
        others = list(self.bookings.values())
        earliest_ms = max([now_ms, *(other.from_ms for other in others)])
        from_ms = next(
            at_ms
            for at_ms in sorted({earliest_ms, *(max(earliest_ms, b.until_ms) for b in others)})
            if seats + sum(b.seats for b in others if b.until_ms > at_ms) <= max(MOST_SEATS, seats)
        )
        self.bookings[match_id] = Booking(from_ms, from_ms + lasts_ms + CHANGEOVER_MS, seats)
        return from_ms


async def follow_cue(unit: Unit, table: OpenMatch) -> None:
    """When the game gives a new cue, its clock is to wait until the players can see it."""
    life, clock, now_ms = table.life, table.clock, table.now_ms
    cue = table.game.cue(table.state)
    if life.queued_until_ms is not None and life.queued_until_ms <= now_ms:
        late_ms = now_ms - life.queued_until_ms
        clock.lag_ms += late_ms
        life.queue(None)
    elif cue is None or (clock.cue and clock.cue.name == cue.name):
        return
    elif cue.busy_ms and (from_ms := await _book(unit, table, cue.busy_ms)) > now_ms:
        clock.lag_ms += from_ms - now_ms
        life.queue(from_ms)
    given_ms = life.queued_until_ms or now_ms
    clock.cue = Cue(name=cue.name, given_ms=given_ms, waited_ms=given_ms) if cue else None
    if life.queued_until_ms is None:
        table.happened.asked.update(table.roster.players(Seat.TAKEN))


async def release(unit: Unit, table: OpenMatch) -> None:
    if table.clock.cue and (stage := await unit.get(Stage, "all")):
        stage.bookings.pop(table.id, None)


async def _book(unit: Unit, table: OpenMatch, lasts_ms: int) -> int:
    in_chats = (p for p in table.roster.players(Seat.TAKEN) if not table.on_page(p))
    seats = sum(table.box(player) is not None for player in in_chats)
    if not seats or not await unit.calls_are_rationed():
        return table.now_ms
    stage = await unit.get(Stage, "all")
    if stage is None:
        unit.add(stage := Stage(id="all"))
    # Its times have all setbacks of the clock added, so that they stay right through the next.
    setback_ms = unit.era.setback_ms
    return stage.book(table.id, seats, lasts_ms, table.now_ms + setback_ms) - setback_ms
