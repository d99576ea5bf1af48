"""What a person with no seat is given of a match."""

from dataclasses import replace

from engine.pacing import is_quiet
from tgbot.chat.exchange import Identity
from tgbot.chat.projector.calls import Send
from tgbot.chat.projector.plan import Plan
from tgbot.chat.scenes import scene_of
from tgbot.screens import invitations
from tgbot.screens.language import translator
from tgbot.screens.message import Message
from tgbot.service import marks
from tgbot.service.match.lobby import Cause
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.seats import has_seat_for

# The offer of a kept seat is a new message, which rings, even to somebody who was invited before.
SLOTS = INVITATION, SEAT_OFFER = "invitation", "seat-offer"


def plan_invitation(
    plan: Plan, body: marks.Invitation, table: OpenMatch | None, identity: Identity
) -> None:
    t, scene, live = translator(body.language), None, None
    if table:
        screens = identity.catalogue[table.match.game]
        scene = scene_of(table, None, screens, identity.bot_link, identity.page_url)
        scene = replace(scene, t=t, title=screens.title(t), zone=body.hours.zone)
    if table and scene and (invitee := table.lobby.invited.get(plan.parcel.box.chat_id)):
        live, host = SEAT_OFFER if invitee.cause is Cause.NEXT else INVITATION, table.roster.host
        message = invitations.invitation(
            table.lobby.terms(invitee),
            scene.name(host) if host else None,
            table.venue.group_id or "",
            screens,
            scene,
            playing=table.playing,
        )
        ring = invitee.rings and not is_quiet(table.now_ms, body.hours)
        if (dropped := plan.given.slots.get(live)) and not dropped.message_id:
            del plan.given.slots[live]
        if _differs(plan, live, message):
            plan.show(live, Send(message, ring=ring, members_of=table.venue.chat_id))
    playing = bool(table and table.playing)
    if table and scene and playing and not (body.stopped or has_seat_for(table, None)):
        lapsed = invitations.started_full(screens, scene, has_topics=table.venue.topic is not None)
    else:
        lapsed = invitations.lapsed(scene, t, playing=playing, stopped=body.stopped)
    for key, shown in plan.given.slots.items():
        if key in SLOTS and key != live and shown.message_id and shown.has_buttons:
            plan.show(key, Send(lapsed))


def _differs(plan: Plan, key: str, message: Message) -> bool:
    shown = plan.given.slots.get(key)
    return shown is None or shown.digest != plan.digests.of_message(message)
