"""What one chat should be given of one match: its notices, and then its slots."""

import dataclasses
import logging
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from engine.game import Event
from engine.pacing import MINUTE_MS, Pace
from engine.table import Player
from tgbot.chat.entries import Acted, AnyBody, Post, Postponed
from tgbot.chat.exchange import Identity
from tgbot.chat.projector import lobbies
from tgbot.chat.projector.calls import Send
from tgbot.chat.projector.given import HAND, LATE
from tgbot.chat.projector.hands import HandPlanner, Occasion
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
from tgbot.store.boxes import Priority

logger = logging.getLogger(__name__)

LAZY_MS = MINUTE_MS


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
        player = self._viewer if self._screens.has_hand and table.state is not None else None
        occasion = Occasion(again=marks.AGAIN in bodies, keys=[marks.AGAIN])
        finished: tuple[str, bool] | None = None
        hints: dict[str, Post] = {}
        for key, body in bodies.items():
            if isinstance(body, Post) and body.is_hint:
                hints[key] = body
            elif isinstance(body, Post):
                plan.post(key, body)
            elif isinstance(body, Acted | Postponed):
                occasion.take(key, body, plan.parcel.entries[key].at_ms)
            elif not isinstance(body, marks.Notice):
                continue
            elif (event := body.event(table.game)) is None:
                logger.error("Dropping a notice of match:%s that cannot be read", table.id)
                plan.used.add(key)
            elif isinstance(event, notices.Finished):
                finished = key, body.ring
            elif not (player and self._is_for_hand(key, body, event, occasion)):
                self._notify(key, event, body.ring)
        # A game that waits for its turn has begun in the rules, which its chats must not show yet.
        keep = list(plan.given.slots) if table.life.queued_until_ms else []
        keep += (body.slot for body in bodies.values() if isinstance(body, Post) and body.slot)
        if player:
            keep += self._draw_hand(player, occasion, finished)
        slots = self._slots(with_game=not player)
        if table.on_page(self._viewer):
            # The page stands in for the chat, where only the old prompts are closed, at the end.
            keep += plan.given.slots if table.playing else []
            slots = [] if table.playing else [replace(slot, edit_only=True) for slot in slots]
        if marks.AGAIN in bodies and not player:
            send_again(plan, slots)
            plan.used.add(marks.AGAIN)
        reconcile(
            plan,
            slots,
            topic=self._topic,
            rings=self._slot_rings,
            lazy_until_ms=self._lazy_until_ms(),
            keep=keep,
            hints=hints,
        )
        if finished and not player:
            self._notify(finished[0], notices.Finished(to=self._viewer), finished[1])

    def _is_for_hand(
        self, key: str, notice: marks.Notice, event: Event, occasion: Occasion
    ) -> bool:
        """Takes the event for the hand, unless it needs a message of its own."""
        scene = self._scene
        if not self._seated:
            return False
        if self._screens.news(event, scene):
            occasion.news[key] = notice
            return True
        if isinstance(event, notices.Reminded) and not self._is_stale(event):
            occasion.note = hosting.nudge(morning=event.morning, scene=scene)
        elif isinstance(event, notices.Resumed):
            occasion.note = hosting.as_prompt("", hosting.resumed(scene), scene).text
        elif not isinstance(event, notices.Seated):
            return False
        occasion.keys.append(key)
        occasion.again = True
        occasion.ring |= notice.ring and self._may_ring()
        return True

    def _draw_hand(
        self, player: Player, occasion: Occasion, finished: tuple[str, bool] | None
    ) -> list[str]:
        """Returns the slots that are not to be retired."""
        plan, table, scene = self._plan, self._table, self._scene
        if asks := plan.parcel.entries.get(marks.ASKS):
            opened = (due for due in table.clock.dues_of(player) if due.opened_ms >= asks.at_ms)
            occasion.ring |= any(due.rings for due in opened) and self._may_ring()
            occasion.keys.append(marks.ASKS)
        planner = HandPlanner(plan, occasion, scene, self._say)
        planner.tidy()
        hand = self._screens.hand(self._view, scene) if self._seated else None
        if finished and (result := self._notice(notices.Finished(to=player))):
            planner.finish(result, finished[0], finished[1] and self._may_ring())
        elif hand is None or plan.final or not (table.playing or hand.prompts):
            planner.close()
        else:
            held_up = [hosting.as_prompt(s.key, s.message, scene) for s in self._hold_ups()]
            planner.draw(dataclasses.replace(hand, prompts=[*held_up, *hand.prompts]))
        late = (key for key in plan.given.slots if key.startswith(LATE))
        # A prompt that format 1 sent as a message of its own stays for as long as it is open.
        return [HAND, *late, *(prompt.key for prompt in (hand.prompts if hand else ()))]

    def _say(self, notice: marks.Notice) -> str | None:
        event = notice.event(self._table.game)
        if event is None or (self._seated and self._screens.is_outdated(event, self._view)):
            return None
        return self._screens.news(event, self._scene)

    @cached_property
    def _view(self) -> object:
        return self._table.view(self._viewer)

    def _lazy_until_ms(self) -> int:
        """An edit that can wait goes a minute after the first change, or at once for a tap."""
        parcel = self._plan.parcel
        changed = parcel.entries.get(marks.CHANGED)
        if self._table.lobby.pace is Pace.LIVE or not self._table.playing:
            return 0
        return changed.at_ms + LAZY_MS if changed and parcel.priority > Priority.ANSWER else 1

    def _notify(self, key: str, event: Event, ring: bool) -> None:
        if message := self._notice(event):
            ring = ring and self._may_ring()
            self._plan.once(key, Send(message, self._topic, ring, self._plan.quoted(message)))
        else:
            self._plan.used.add(key)

    def _is_stale(self, reminder: notices.Reminded) -> bool:
        """It is not sent once the move is made, or if the morning's would come in the night."""
        scene = self._scene
        return not scene.deadlines or scene.paused or (reminder.morning and not self._may_ring())

    def _notice(self, event: Event) -> Message | None:
        table, scene = self._table, self._scene
        if table.on_page(self._viewer) and table.playing:
            return None
        if isinstance(event, notices.Finished):
            body = self._screens.result(table.view(None), scene)
            outcome = table.game.outcome(table.state)
            result = (
                guide.result_alone(body, table.match.game, scene)
                if table.alone
                else hosting.result(body, table.venue.group_id or "", scene)
            )
            return replace(result, celebrates=bool(outcome and self._viewer in outcome.winners))
        if isinstance(event, notices.Reminded):
            stale = self._is_stale(event)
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

    def _slots(self, *, with_game: bool) -> list[Slot]:
        table, scene, life = self._table, self._scene, self._table.life
        slots = lobbies.slots(table, self._viewer, self._plan.given, self._screens, scene)
        if table.state is None or not self._seated or not with_game:
            return slots
        if life.queued_until_ms:
            return [Slot("queue", hosting.queued(life.queued_until_ms, scene), anchor=True)]
        draw = self._screens.public_slots if self._viewer is None else self._screens.private_slots
        return [*slots, *draw(table.view(self._viewer), scene), *self._hold_ups()]

    def _hold_ups(self) -> list[Slot]:
        """What hosting asks while a player is away, or too few are left."""
        table, scene, life = self._table, self._scene, self._table.life
        slots, offer = [], None
        if table.playing and (ends_ms := life.waiting_ends_ms(table.lobby.pace)):
            game_ms = ends_ms - table.clock.lag_ms
            offer = hosting.too_few(table.game.min_players, game_ms, life.will_wait, scene)
            slots = [Slot("too-few", offer, anchor=True)]
        # Whoever chose to be away has one message about it for all their games.
        if self._viewer in table.away and not table.roster.members[self._viewer].excused:
            return [Slot("away", hosting.away(scene, too_few=offer), anchor=True)]
        return slots
