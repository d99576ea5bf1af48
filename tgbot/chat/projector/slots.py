"""Brings a chat's messages in line with the slots that it should have."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from tgbot.chat.entries import Post
from tgbot.chat.projector.bottom import Keeper
from tgbot.chat.projector.calls import Send
from tgbot.chat.projector.given import Shown
from tgbot.chat.projector.plan import Plan
from tgbot.screens.message import Slot

# An edit that is only for show is left out unless the chat has this many calls to spare.
SPARE_FOR_FLEETING = 6


def send_again(plan: Plan, slots: Sequence[Slot]) -> None:
    """Let the prompts and the anchors come again, at the bottom of the chat and silently."""
    given = plan.given
    for slot in slots:
        if (slot.anchor or slot.move) and not slot.edit_only:
            if slot.key in given.slots:
                given.retire(slot.key)
            given.slots[slot.key] = Shown(0, "")


def reconcile(
    plan: Plan,
    slots: Sequence[Slot],
    *,
    topic: int | None,
    rings: Callable[[Slot], bool],
    lazy_until_ms: int = 0,
    keep: Sequence[str] = (),
    hints: Mapping[str, Post] | None = None,
) -> None:
    """Slots that are no longer listed are retired, unless their keys are among those to `keep`."""
    given = plan.given
    for key in given.slots.keys() - {slot.key for slot in slots} - set(keep):
        given.retire(key)
    keeper = Keeper(plan, slots, hints or {})
    for slot in keeper.others:
        old, message = given.slots.get(slot.key), slot.message
        if old is None and (slot.edit_only or (plan.final and any(message.buttons))):
            continue
        if plan.final:
            message = replace(message, buttons=())
        if old and plan.parcel.in_doubt and old.message_id and (old.has_buttons or slot.anchor):
            old.digest = ""
        if old and old.digest == plan.digests.of_message(message):
            if old.picture in ("", plan.digests.of_picture(message.picture) or old.picture):
                continue
        elif old and old.message_id and slot.fleeting and plan.parcel.spare < SPARE_FOR_FLEETING:
            continue
        call = Send(message, topic, rings(slot), plan.quoted(message))
        plan.show(slot.key, call, lazy_until_ms=lazy_until_ms if slot.lazy else 0)
    keeper.draw(rings)
