"""What the group and each player are given of a lobby."""

import re

from engine.pacing import Pace, is_quiet
from engine.table import Player
from tgbot.chat.projector import invitations
from tgbot.chat.projector.given import Given
from tgbot.screens import lobby, scheduling
from tgbot.screens.game import AnyScreens
from tgbot.screens.message import Message, Slot
from tgbot.screens.scene import Scene
from tgbot.service import notices
from tgbot.service.match.lobby import SUMMONS_MS
from tgbot.service.match.open_match import OpenMatch, Viewer
from tgbot.service.match.roster import Seat
from tgbot.service.match.seats import has_seat_for

# Prefixes of slots' keys. A number follows, so that each new occasion gets a new message.
APPOINTMENT = "at"
READY = "enough"


def slots(
    table: OpenMatch, viewer: Viewer, given: Given, screens: AnyScreens, scene: Scene
) -> list[Slot]:
    """Once the lobby is over, these are the edits that say so."""
    if viewer is None:
        return _in_group(table, given, screens, scene)
    return [
        *_accepted_invitations(table, given, scene),
        *_calls_to_start(table, viewer, given, scene),
        *_appointments(table, viewer, given, scene),
    ]


def notice(
    event: notices.LobbyEvent, table: OpenMatch, screens: AnyScreens, scene: Scene
) -> Message | None:
    """None for one that has been overtaken while it waited."""
    match event:
        case notices.Summoned() if event.at_ms == table.lobby.scheduled_ms:
            call = lobby.call_for_players(_view(table), screens, scene.t)
            return scheduling.summons(event.at_ms, call, scene)
        case notices.Seated():
            return lobby.seated_in_private(table.playing, scene)
        case notices.LobbyClosing() if table.in_lobby and table.lobby.warned:
            return lobby.closing(_view(table), screens, scene)
        case notices.LobbyClosed():
            return lobby.closed(scene, table.lobby.next_night_ms)
        case notices.CalledOff():
            return scheduling.called_off(scene)
        case notices.TimeDropped() if table.in_lobby and table.lobby.scheduled_ms is None:
            return scheduling.time_dropped(scene)
        case notices.AppointmentMissed():
            return scheduling.missed(event.too_few, scene)
    return None


def _view(table: OpenMatch) -> lobby.Lobby:
    roster, at_ms = table.roster, table.lobby.scheduled_ms
    seated = roster.players(Seat.TAKEN)
    return lobby.Lobby(
        seated=seated,
        held=roster.players(Seat.HELD),
        host=roster.host,
        choices=table.lobby.choices,
        first=table.lobby.first,
        scheduled_ms=at_ms,
        accepted=[p for p in seated if at_ms and roster.members[p].accepted_ms == at_ms],
        away=[p for p in seated if roster.members[p].excused],
        starts_by_itself_ms=table.lobby.starts_by_itself_ms,
        closes_ms=table.lobby.closes_ms if table.lobby.warned else None,
        kept=len(table.lobby.kept_for),
        uninvited=sum(invitee.unconfirmed for invitee in table.lobby.invited.values()),
        full=not has_seat_for(table, None),
        next_night_ms=table.lobby.next_night_ms,
    )


def _in_group(table: OpenMatch, given: Given, screens: AnyScreens, scene: Scene) -> list[Slot]:
    if table.in_lobby:
        return [Slot("lobby", lobby.open_lobby(_view(table), screens, scene), anchor=True)]
    shown = given.slots.get("lobby")
    if table.state is None:
        return [Slot("lobby", lobby.closed(scene, table.lobby.next_night_ms), edit_only=True)]
    if shown and shown.has_buttons and table.life.starters:
        return [Slot("lobby", _started(table, scene), edit_only=True)]
    return []


def _started(table: OpenMatch, scene: Scene) -> Message:
    return lobby.started(
        table.life.starters,
        table.policies.one_clock,
        scene,
        full=not has_seat_for(table, None),
        next_night_ms=table.lobby.next_night_ms,
    )


def _accepted_invitations(table: OpenMatch, given: Given, scene: Scene) -> list[Slot]:
    return [
        Slot(key, lobby.seated_in_private(table.playing, scene), edit_only=True)
        for key in invitations.SLOTS
        if key in given.slots and given.slots[key].has_buttons and given.slots[key].message_id
    ]


def _calls_to_start(table: OpenMatch, player: Player, given: Given, scene: Scene) -> list[Slot]:
    """The host gets a new message each time that the lobby becomes ready."""
    live = []
    if table.in_lobby and table.lobby.ready and player == table.roster.host:
        key = f"{READY}{table.lobby.times_ready}"
        live.append(Slot(key, lobby.ready(_view(table), scene), ring=table.lobby.rings_host))
    if not (dead := _dead(given, READY, live)):
        return live
    message = _started(table, scene) if table.life.starters else lobby.no_longer_ready(scene)
    return [*(Slot(key, message, edit_only=True) for key in dead), *live]


def _appointments(table: OpenMatch, player: Player, given: Given, scene: Scene) -> list[Slot]:
    """No message in a player's chat may promise a time that no longer stands."""
    member, at_ms = table.roster.members[player], table.lobby.scheduled_ms
    moves, live = table.lobby.times_moved, []
    if at_ms and member.seat is Seat.TAKEN:
        accepted = member.accepted_ms == at_ms
        # Only live play is worth waking up for.
        stays_up = accepted and table.lobby.pace is Pace.LIVE
        rung = stays_up or not is_quiet(at_ms - SUMMONS_MS, member.hours)
        message = scheduling.appointment(
            at_ms, scene, moved=bool(moves), accepted=accepted, rung=rung
        )
        live.append(Slot(f"{APPOINTMENT}{at_ms // 1000}" + f".{moves}" * bool(moves), message))
    dead = _dead(given, APPOINTMENT, live)
    void = [Slot(key, scheduling.void_appointment(scene), edit_only=True) for key in dead]
    # Once the game has started at its time, the appointment only loses its buttons.
    return void + live if table.in_lobby else void


def _dead(given: Given, prefix: str, live: list[Slot]) -> list[str]:
    """The keys of this kind whose messages still look like prompts, and no longer are."""
    return [
        key
        for key, shown in given.slots.items()
        if shown.has_buttons
        and re.fullmatch(rf"{prefix}[0-9.]+", key)
        and key not in [slot.key for slot in live]
    ]
