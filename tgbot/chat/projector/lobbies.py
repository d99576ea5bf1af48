"""What the group and each player are given of a lobby."""

from msgspec.structs import replace

from engine.pacing import is_quiet
from engine.table import Player
from tgbot.chat.projector.given import Given
from tgbot.screens import lobby
from tgbot.screens.game import AnyScreens
from tgbot.screens.message import Message, Slot
from tgbot.screens.scene import Scene
from tgbot.service import notices
from tgbot.service.match.lobby import SUMMONS_MS
from tgbot.service.match.open_match import OpenMatch, Viewer
from tgbot.service.match.roster import Seat

APPOINTMENT = "at"


def slots(
    table: OpenMatch, viewer: Viewer, given: Given, screens: AnyScreens, scene: Scene
) -> list[Slot]:
    """Once the lobby is over, these are the edits that say so."""
    if viewer is None:
        return _in_group(table, given, screens, scene)
    return _appointments(table, viewer, given, scene)


def notice(event: notices.LobbyEvent, table: OpenMatch, scene: Scene) -> Message | None:
    """None for one that has been overtaken while it waited."""
    match event:
        case notices.Summoned() if event.at_ms == table.lobby.scheduled_ms:
            return lobby.summons(event.at_ms, scene)
        case notices.Seated():
            return lobby.seated_in_private(table.playing, scene)
        case notices.LobbyClosed():
            return lobby.closed(scene)
        case notices.CalledOff():
            return lobby.called_off(scene)
        case notices.AppointmentMissed():
            return lobby.appointment_missed(scene)
    return None


def _in_group(table: OpenMatch, given: Given, screens: AnyScreens, scene: Scene) -> list[Slot]:
    roster = table.roster
    if table.in_lobby:
        view = lobby.Lobby(
            seated=roster.players(Seat.TAKEN),
            held=roster.players(Seat.HELD),
            host=roster.host,
            choices=table.lobby.choices,
            first=table.lobby.first,
            scheduled_ms=table.lobby.scheduled_ms,
        )
        return [Slot("lobby", lobby.open_lobby(view, screens, scene), anchor=True)]
    shown = given.slots.get("lobby")
    if table.state is None:
        return [Slot("lobby", lobby.closed(scene), edit_only=True)]
    if shown and shown.has_buttons and table.life.starters:
        started = lobby.started(table.life.starters, table.policies.one_clock, scene)
        return [Slot("lobby", started, edit_only=True)]
    return []


def _appointments(table: OpenMatch, player: Player, given: Given, scene: Scene) -> list[Slot]:
    """No message in a player's chat may promise a time that no longer stands."""
    member = table.roster.members[player]
    at_ms, moves, seated = (
        table.lobby.scheduled_ms,
        table.lobby.times_moved,
        member.seat is Seat.TAKEN,
    )
    key = f"{APPOINTMENT}{at_ms // 1000}" + f".{moves}" * bool(moves) if at_ms else None
    void = Slot("", lobby.void_appointment(scene), edit_only=True)
    slots = [
        replace(void, key=old)
        for old, shown in given.slots.items()
        if _is_appointment(old) and shown.has_buttons and not (old == key and seated)
    ]
    if at_ms and key and seated and table.in_lobby:
        rung = member.accepted_ms == at_ms or not is_quiet(at_ms - SUMMONS_MS, member.hours)
        slots.append(Slot(key, lobby.appointment(at_ms, scene, moved=bool(moves), rung=rung)))
    return slots


def _is_appointment(key: str) -> bool:
    return key.startswith(APPOINTMENT) and key.removeprefix(APPOINTMENT)[:9].isdecimal()
