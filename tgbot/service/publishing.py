"""Turns what a commit changed into posts: only the slots that differ from what a chat was given."""

from functools import partial
from zlib import crc32

from msgspec.json import encode

from tgbot.screens import hosting, lobby
from tgbot.screens.message import Slot
from tgbot.service import appointments
from tgbot.service.deadlines import waiting_ends_ms
from tgbot.service.play import Play, Viewer
from tgbot.store.documents import Phase, Seat, Shown
from tgbot.store.posts import Box, Mode

GROUP = 0


def publish(play: Play) -> None:
    match = play.match
    for event in play.events:
        if event.to is None or match.members[event.to].seat is Seat.TAKEN:
            play.tell(event.to, partial(play.screens.notice, event))
    play.events.clear()

    # All that a scene adds to a view. While neither changes, a chat's slots are not even drawn.
    names = [member.name for member in match.members.values()]
    holds = (match.paused_ms, match.lag_ms, match.stalled_ms, match.will_wait)
    common = crc32(encode((names, holds, match.language, match.group_title)))
    for viewer in (None, *match.members):
        if not (box := play.box(viewer)):
            continue
        reader = None if viewer is None else match.members[viewer]
        if reader and reader.seat is not Seat.TAKEN:
            _withdraw(play, viewer)
        elif match.phase is Phase.LOBBY:
            _post_changes(play, viewer, box, 0, _lobby_slots(play, viewer))
        else:
            view = play.view(viewer)
            own = (reader.language, reader.hours, play.is_away(viewer)) if reader and viewer else ()
            digest = crc32(encode((view, play.deadlines(viewer), own)), common)
            shown = match.shown.get(viewer or GROUP)
            if not shown or shown.view != digest or viewer in play.resend:
                _post_changes(play, viewer, box, digest, _game_slots(play, viewer, view))
    play.resend.clear()


def withdraw_all(play: Play) -> None:
    for viewer in (None, *play.match.members):
        _withdraw(play, viewer)


def _withdraw(play: Play, viewer: Viewer) -> None:
    shown = play.match.shown.pop(viewer or GROUP, None)
    if shown and (box := play.box(viewer)):
        for key, digest in shown.slots.items():
            play.unit.retire(box, f"{play.match.id}:{key}", bool(digest & 1))


def _lobby_slots(play: Play, viewer: Viewer) -> list[Slot]:
    match = play.match
    if viewer is not None:
        if match.scheduled_ms is None:
            return []
        return [appointments.slot(play, viewer, match.scheduled_ms)]
    if play.last_lobby:
        return [Slot("lobby", play.last_lobby)]
    view = lobby.Lobby(
        seated=match.players(Seat.TAKEN),
        held=match.players(Seat.HELD),
        host=match.host,
        choices=match.choices,
        first=match.first,
        scheduled_ms=match.scheduled_ms,
    )
    return [Slot("lobby", lobby.open_lobby(view, play.screens, play.scene(None)), anchor=True)]


def _game_slots(play: Play, viewer: Viewer, view: object) -> list[Slot]:
    scene = play.scene(viewer)
    draw = play.screens.public_slots if viewer is None else play.screens.private_slots
    slots = list(draw(view, scene))
    if viewer is None and play.last_lobby:
        slots.insert(0, Slot("lobby", play.last_lobby))
    if viewer is not None and play.is_away(viewer):
        slots.append(Slot("away", hosting.away(scene), anchor=True))
    if play.playing and (ends_ms := waiting_ends_ms(play.match)):
        offer = hosting.too_few(
            play.game.min_players, ends_ms - play.match.lag_ms, play.match.will_wait, scene
        )
        slots.append(Slot("too-few", offer, anchor=True))
    return slots


def _post_changes(play: Play, viewer: Viewer, box: Box, view: int, slots: list[Slot]) -> None:
    match, unit = play.match, play.unit
    shown = match.shown.get(viewer or GROUP)
    before = shown.slots if shown else {}
    after: dict[str, int] = {}
    for slot in slots:
        old = before.get(slot.key)
        if old is None and slot.edit_only:
            continue
        name = f"{match.id}:{slot.key}"
        new = after[slot.key] = crc32(encode(slot.message)) & ~1 | bool(slot.message.buttons)
        again = viewer in play.resend and bool(slot.anchor or slot.move) and not slot.edit_only
        if again and old is not None:
            unit.detach(box, name, bool(old & 1))
        elif old == new or (old is not None and slot.message.picture):
            continue
        due = match.dues.get(slot.move or "")
        ring = (due.rings if due else slot.ring) and not again
        mode = Mode.FLEETING if slot.fleeting else Mode.SLOT
        unit.post(box, play.post(viewer, slot.message, ring), name, mode)
    for key, old in before.items():
        if key not in after:
            unit.retire(box, f"{match.id}:{key}", bool(old & 1))
    match.shown[viewer or GROUP] = Shown(view, after)
