"""A scheduled time as the players' chats hold it. None may promise a time that no longer stands."""

from engine.pacing import is_quiet
from engine.table import Player
from tgbot.screens import lobby
from tgbot.screens.message import Slot
from tgbot.service.play import SUMMONS_MS, Play
from tgbot.store.documents import Seat
from tgbot.store.posts import Mode


def slot(play: Play, player: Player, at_ms: int) -> Slot:
    member = play.match.members[player]
    rung = member.accepted_ms == at_ms or not is_quiet(at_ms - SUMMONS_MS, member.hours)
    message = lobby.appointment(at_ms, play.scene(player), moved=play.match.rescheduled, rung=rung)
    return Slot(_key(at_ms), message)


def change(play: Play, at_ms: int | None) -> None:
    """Move the time, or drop it. Whoever accepted the old one has not accepted the new."""
    match = play.match
    if at_ms == match.scheduled_ms:
        return
    for player, member in match.members.items():
        void(play, player)
        member.accepted_ms = None
    match.rescheduled = match.scheduled_ms is not None
    match.scheduled_ms, match.summoned = at_ms, False


def void(play: Play, player: Player) -> None:
    """Take the time out of the message that promised it."""
    match = play.match
    shown, box = match.shown.get(player), play.box(player)
    if match.scheduled_ms and shown and box and shown.slots.pop(_key(match.scheduled_ms), None):
        name = f"{match.id}:{_key(match.scheduled_ms)}"
        message = lobby.void_appointment(play.scene(player))
        play.unit.post(box, play.post(player, message), name, Mode.SLOT)
        play.unit.retire(box, name, False)


def asleep_at(play: Play, at_ms: int, scheduler: Player) -> int:
    """How many of the others who are seated would be in their quiet hours."""
    others = (player for player in play.match.players(Seat.TAKEN) if player != scheduler)
    return sum(is_quiet(at_ms, play.match.members[player].hours) for player in others)


def _key(at_ms: int) -> str:
    return f"at{at_ms // 1000}"
