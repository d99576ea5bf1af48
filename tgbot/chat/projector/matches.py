"""What one chat should be given of one match: its notices, and then its slots."""

import logging
from collections.abc import Mapping

from msgspec.structs import replace

from engine.game import Event
from engine.pacing import Pace
from tgbot.chat.entries import AnyBody, Post
from tgbot.chat.exchange import Identity
from tgbot.chat.projector import lobbies
from tgbot.chat.projector.calls import Send
from tgbot.chat.projector.invitations import plan_invitation
from tgbot.chat.projector.plan import Plan
from tgbot.chat.projector.slots import reconcile, send_again
from tgbot.chat.scenes import scene_of
from tgbot.screens import guide, hosting
from tgbot.screens.message import Message, Slot
from tgbot.service import marks, notices
from tgbot.service.match.lifecycle import Phase
from tgbot.service.match.marking import GROUP
from tgbot.service.match.open_match import OpenMatch, Viewer
from tgbot.service.match.roster import Seat

logger = logging.getLogger(__name__)


def plan_match(
    plan: Plan, bodies: Mapping[str, AnyBody], table: OpenMatch | None, identity: Identity
) -> None:
    box = plan.parcel.box
    viewer = table.roster.player_of(box.chat_id) if table and not box.group_id else None
    if table and (viewer or box.group_id):
        MatchChat(plan, table, viewer, identity).draw(bodies)
        return
    # The match is gone, or this person has no seat in it. What was already drawn still goes out.
    plan.final = not (table and box.chat_id in table.lobby.invited)
    for key, body in bodies.items():
        if isinstance(body, Post):
            plan.post(key, body)
    if isinstance(invitation := bodies.get(marks.INVITATION), marks.Invitation):
        plan_invitation(plan, invitation, table, identity)
    elif plan.final and not plan.sends:
        reconcile(plan, [], topic=None, rings=lambda _: False)


class MatchChat:
    def __init__(self, plan: Plan, table: OpenMatch, viewer: Viewer, identity: Identity) -> None:
        self._plan, self._table, self._viewer = plan, table, viewer
        self._screens = identity.catalogue[table.match.game]
        self._scene = scene_of(table, viewer, self._screens, identity.bot_link, identity.page_url)
        self._topic = table.venue.topic if viewer is None else None
        self._seated = viewer is None or table.roster.members[viewer].seat is Seat.TAKEN

    def draw(self, bodies: Mapping[str, AnyBody]) -> None:
        plan, table = self._plan, self._table
        plan.game, plan.final = table.match.game, table.life.phase is Phase.RETIRED
        had_buttons = table.match.old_buttons.get(self._viewer or GROUP, ())
        for key, shown in plan.given.slots.items():
            if shown.has_buttons is None:
                shown.has_buttons = key in had_buttons
        last: list[tuple[str, Event, bool]] = []
        hints: dict[str, Post] = {}
        for key, body in bodies.items():
            if isinstance(body, Post) and body.is_hint:
                hints[key] = body
            elif isinstance(body, Post):
                plan.post(key, body)
            elif isinstance(body, marks.Notice):
                event = body.event(table.game)
                if event is None:
                    logger.error("Dropping a notice of match:%s that cannot be read", table.id)
                    plan.used.add(key)
                elif isinstance(event, notices.Finished):
                    last.append((key, event, body.ring))
                else:
                    self._notify(key, event, body.ring)
        slots = self._slots()
        if marks.AGAIN in bodies:
            send_again(plan, [] if table.on_page(self._viewer) else slots)
            plan.used.add(marks.AGAIN)
        # A game that waits for its turn has begun in the rules, which its chats must not show yet.
        keep = list(plan.given.slots) if table.life.queued_until_ms else []
        if table.on_page(self._viewer):
            # The page stands in for the chat, where only the old prompts are closed, at the end.
            keep = list(plan.given.slots) if table.playing else []
            slots = [] if table.playing else [replace(slot, edit_only=True) for slot in slots]
        keep += (body.slot for body in bodies.values() if isinstance(body, Post) and body.slot)
        reconcile(plan, slots, topic=self._topic, rings=self._slot_rings, keep=keep, hints=hints)
        for key, event, ring in last:
            self._notify(key, event, ring)

    def _notify(self, key: str, event: Event, ring: bool) -> None:
        if message := self._notice(event):
            self._plan.once(key, Send(message, self._topic, ring and self._may_ring()))
        else:
            self._plan.used.add(key)

    def _notice(self, event: Event) -> Message | None:
        table, scene = self._table, self._scene
        if table.on_page(self._viewer) and table.playing:
            return None
        if isinstance(event, notices.Finished):
            body = self._screens.result(table.view(None), scene)
            if table.alone:
                return guide.result_alone(body, table.match.game, scene)
            return hosting.result(body, table.venue.group_id or "", scene)
        if isinstance(event, notices.Reminded):
            # It is not sent once the move is made, or once it would come in the night.
            stale = not scene.deadlines or scene.paused or (event.morning and not self._may_ring())
            return None if stale else hosting.reminder(self._screens, scene, morning=event.morning)
        if isinstance(event, notices.LobbyEvent):
            return lobbies.notice(event, table, self._screens, scene)
        if isinstance(event, notices.HostingEvent):
            return hosting.notice(event, table.playing, scene)
        return self._screens.notice(event, scene)

    def _may_ring(self) -> bool:
        if self._viewer is None:
            return self._table.lobby.pace is Pace.LIVE
        excused = self._table.roster.members[self._viewer].excused
        return not (excused or self._table.alone or self._table.is_asleep(self._viewer))

    def _slot_rings(self, slot: Slot) -> bool:
        due = self._table.clock.dues.get(slot.move or "")
        return (due.rings if due else slot.ring) and self._may_ring()

    def _slots(self) -> list[Slot]:
        table, scene, life = self._table, self._scene, self._table.life
        slots = lobbies.slots(table, self._viewer, self._plan.given, self._screens, scene)
        if table.state is None or not self._seated:
            return slots
        if life.queued_until_ms:
            return [Slot("queue", hosting.queued(life.queued_until_ms, scene), anchor=True)]
        draw = self._screens.public_slots if self._viewer is None else self._screens.private_slots
        slots += draw(table.view(self._viewer), scene)
        # Whoever chose to be away has one message about it for all their games.
        if self._viewer in table.away and not table.roster.members[self._viewer].excused:
            slots.append(Slot("away", hosting.away(scene), anchor=True))
        if table.playing and (ends_ms := life.waiting_ends_ms(table.lobby.pace)):
            game_ms = ends_ms - table.clock.lag_ms
            offer = hosting.too_few(table.game.min_players, game_ms, life.will_wait, scene)
            slots.append(Slot("too-few", offer, anchor=True))
        return slots
