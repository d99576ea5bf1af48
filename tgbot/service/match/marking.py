"""Marks the chats that a session has touched, and files their notices. Nothing is drawn here."""

from zlib import crc32

from msgspec.json import encode

from engine.game import Event
from engine.pacing import Pace
from engine.table import Player
from tgbot.service import marks, notices
from tgbot.service.askers import Asker
from tgbot.service.match.document import Marked
from tgbot.service.match.lifecycle import Phase
from tgbot.service.match.open_match import OpenMatch, Viewer
from tgbot.service.match.roster import Seat
from tgbot.store import keys
from tgbot.store.boxes import Box, Priority
from tgbot.store.unit import Unit

GROUP = 0
# A game that takes all typed text has its players' chats to itself for this long after its end.
AFTERMATH_MS = 10_000
# A game on pages is fast and costs no other calls, so its group's edits wait this long, and merge.
BESIDE_PAGES_MS = 20_000

_MARK = marks.Mark()


def mark_chats(unit: Unit, table: OpenMatch, asker: Asker) -> None:
    match, happened, life = table.match, table.happened, table.life
    names = [member.name for member in table.roster.members.values()]
    holds = (life.phase, life.paused_ms, life.waiting_ms, life.will_wait, life.queued_until_ms)
    common = crc32(encode((names, holds, table.clock.lag_ms, table.venue, unit.era.bot_id)))
    acting = table.roster.player_of(asker.user_id)
    if table.had_pages or table.has_pages:
        told = [marks.Notice.of(event) for event, _ in happened.events if table.on_page(event.to)]
        unit.publish(keys.PAGE_NEWS, encode(marks.PageNews(match.id, told)).decode())
    for viewer in (None, *table.roster.members):
        if not (box := table.box(viewer)):
            continue
        before = match.marked.get(viewer or GROUP, Marked(0, 0))
        hosting = crc32(encode(_hosting_of(table, viewer)), common)
        after = match.marked[viewer or GROUP] = Marked(hosting, _view_sum(table, viewer, before))
        events = [(event, ring) for event, ring in happened.events if event.to == viewer]
        asks, again = viewer in happened.asked, viewer in happened.again
        if after == before and not (events or asks or again):
            continue
        is_here = asker.place is not None if viewer is None else viewer == acting
        priority = _priority(table, viewer, is_here, asks, [event for event, _ in events])
        if viewer is None and not (events or again) and _group_can_wait(table):
            due_ms = table.now_ms + BESIDE_PAGES_MS
            unit.file(
                box, match.id, _MARK, Priority.LATER, key=marks.CHANGED, lasting=True, due_ms=due_ms
            )
        elif not (table.on_page(viewer) and table.playing):
            for event, ring in events:
                notice = marks.Notice.of(event, ring=ring)
                unit.file(box, match.id, notice, priority, key=_merging_key(event))
            for key, wanted in ((marks.CHANGED, True), (marks.ASKS, asks), (marks.AGAIN, again)):
                if wanted:
                    unit.file(box, match.id, _MARK, priority, key=key, lasting=True)
        if viewer and table.policies.takes_all_text and table.state is not None:
            _keep_chat(unit, table, viewer, box, changed=asks or hosting != before.hosting)


def _group_can_wait(table: OpenMatch) -> bool:
    """It is told at once of a new cue, such as the start of the clock, and of a later start."""
    is_news = table.happened.asked or table.life.queued_until_ms
    return table.playing and not is_news and any(map(table.on_page, table.roster.members))


def _hosting_of(table: OpenMatch, viewer: Viewer) -> object:
    """All that hosting adds to what this chat shows of the game."""
    if table.in_lobby:
        return _lobby_of(table, viewer)
    if viewer is None:
        return [(due.player, due.kind) for due in table.clock.dues.values()]
    member = table.roster.members[viewer]
    dues = [(key, due.deadline_ms) for key, due in table.clock.dues.items() if due.player == viewer]
    own = (member.seat, member.language, member.hours, member.excused, bool(member.page))
    return own, dues, viewer in table.away, table.lobby.scheduled_ms


def _lobby_of(table: OpenMatch, viewer: Viewer) -> object:
    """The group and the host are shown the whole lobby, and other players only its time."""
    lobby, roster = table.lobby, table.roster
    seats = {p: (each.seat, each.accepted_ms, each.excused) for p, each in roster.members.items()}
    whole = (seats, roster.host, lobby) if viewer in (None, roster.host) else None
    if viewer is None:
        return whole
    member = roster.members[viewer]
    return whole, seats[viewer], member.language, member.hours, lobby.pace, lobby.scheduled_ms


def _view_sum(table: OpenMatch, viewer: Viewer, before: Marked) -> int:
    seen_by = table.happened.seen_by
    if table.state is None or (viewer and table.roster.members[viewer].seat is not Seat.TAKEN):
        return 0
    if table.on_page(viewer) or (viewer and table.policies.tells_news):
        return 0
    if seen_by is not None and viewer not in seen_by:
        return before.view
    return crc32(encode(table.view(viewer)))


def _priority(
    table: OpenMatch, viewer: Viewer, is_here: bool, asks: bool, events: list[Event]
) -> Priority:
    is_live = table.policies.one_clock or (asks and table.lobby.pace is Pace.LIVE)
    if is_live and viewer is not None and table.life.phase in (Phase.PLAYING, Phase.OVER):
        return Priority.LIVE
    if is_here:
        return Priority.ANSWER
    if events and not asks and all(isinstance(event, notices.Reminded) for event in events):
        return Priority.BACKGROUND
    return Priority.PROMPT


def _merging_key(event: Event) -> str | None:
    """Of two like notices of hosting that wait for one chat, only the later is sent."""
    if not isinstance(event, notices.HostingEvent):
        return None
    about = event.player if isinstance(event, notices.AboutPlayer) else getattr(event, "item", "")
    return f"{type(event).__name__}{about}"


def _keep_chat(unit: Unit, table: OpenMatch, player: Player, box: Box, *, changed: bool) -> None:
    """Other games must not put a prompt where this game takes whatever is typed."""
    if not changed or table.life.phase is Phase.RETIRED:
        return
    until_ms = table.now_ms
    if table.roster.members[player].seat is Seat.TAKEN and table.life.queued_until_ms is None:
        alarms = (alarm.at_ms + table.clock.lag_ms for alarm in table.game.alarms(table.state))
        until_ms = max(alarms, default=table.life.since_ms) + AFTERMATH_MS
    unit.keep_for(box, table.id, until_ms)
