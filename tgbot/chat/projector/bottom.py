"""Keeps a game's state on the last message of a chat, for slots that have an `AsLast` form.

Whichever such slot is last shows that form. It costs no call when another message takes over, and
an edit when the form changes. Once the player or the bot has written below it, a new message is
needed: a prompt that is sent again, or else the slot that stands by for this.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tgbot.chat.entries import Post
from tgbot.chat.projector.calls import Delete, Result, Send
from tgbot.chat.projector.given import Bottom, Shown
from tgbot.chat.projector.plan import Plan
from tgbot.screens.message import Message, Place, Slot, lines, paragraphs
from tgbot.store.outbox import Verdict


class Keeper:
    """Make it when all that goes before the slots is planned, and call `draw` after `others`."""

    def __init__(self, plan: Plan, slots: Sequence[Slot], hints: Mapping[str, Post]) -> None:
        self._plan, self._given, self._hints = plan, plan.given, hints
        listed = [slot for slot in slots if _place(slot) is not Place.STANDBY]
        new = [slot for slot in listed if self._is_new(slot)]
        self._holder = self._choose(slots, new)
        self._stays = bool(self._holder and not new and self._is_last(self._holder))
        # A new prompt can have the message that the holder leaves behind, which saves a call.
        heirs = (slot for slot in new if slot is not self._holder and any(slot.message.buttons))
        old = self._old()
        self._heir = next(heirs, None) if old.message_id and old.has_buttons else None
        # The slots that are drawn in their plain form.
        self.others = [s for s in listed if s is not self._holder and s is not self._heir]

    def draw(self, rings: Callable[[Slot], bool]) -> None:
        plan, slot, old = self._plan, self._holder, self._old()
        for message_id in self._given.copies:
            self._delete(message_id)
        if slot is None or slot.as_last is None:
            for key, post in self._hints.items():
                plan.post(key, post)
            return
        form, hint = slot.as_last, self._hint(slot)
        digest = plan.digests.of((form.text, form.picture, hint))
        text = paragraphs(lines(form.clock, form.text), hint and f"⚠️ {hint}")
        message = Message(text, slot.message.buttons, form.picture)
        plain_digest = plan.digests.of_message(slot.message)

        def record(result: Result) -> None:
            shown = self._given.slots[slot.key] = plan.shown(message, result)
            if result.verdict is not Verdict.GONE:
                shown.digest = plain_digest
                self._given.bottom = Bottom(shown.message_id, digest, hint)
                plan.used.update(self._hints)

        def record_move(result: Result) -> None:
            record(result)
            self._leave(slot.key, old)

        if not self._stays:
            ring = slot.key not in self._given.slots and rings(slot)
            plan.send(Send(message, ring=ring), record_move)
        elif (
            plan.parcel.in_doubt
            or old.digest != plain_digest
            or self._given.bottom != Bottom(old.message_id, digest, hint)
        ):
            plan.edit(plan.edit_of(old, message), record, doubt=partial(setattr, old, "digest", ""))

    def _choose(self, slots: Sequence[Slot], new: Sequence[Slot]) -> Slot | None:
        able = [slot for slot in reversed(slots) if slot.as_last]
        choices = (
            *(slot for slot in able if _place(slot) is Place.ALWAYS),
            *(slot for slot in able if (slot in new[-1:] if new else self._is_last(slot))),
            # A hint may say to use a button, so it brings the newest ones down.
            *(slot for slot in able if self._hints and any(slot.message.buttons)),
            *(slot for slot in able if _place(slot) is Place.STANDBY),
        )
        return next(iter(choices), None)

    def _is_new(self, slot: Slot) -> bool:
        old = self._given.slots.get(slot.key)
        return not (old.message_id or old.digest) if old else not slot.edit_only

    def _is_last(self, slot: Slot) -> bool:
        old, plan = self._given.slots.get(slot.key), self._plan
        return bool(old and not plan.sends and old.message_id >= plan.parcel.last_message_id > 0)

    def _old(self) -> Shown:
        return self._given.slots.get(self._holder.key if self._holder else "", Shown(0, ""))

    def _hint(self, slot: Slot) -> str:
        """A hint outlasts the edits that other players cause, until its prompt is settled."""
        if self._hints:
            return list(self._hints.values())[-1].message.text
        old, bottom = self._old(), self._given.bottom
        same = self._stays and old.has_buttons == any(slot.message.buttons)
        return bottom.hint if same and bottom and bottom.message_id == old.message_id else ""

    def _leave(self, key: str, old: Shown) -> None:
        """The holder has a new message, and its old one must not go on looking like a prompt."""
        if not old.message_id:
            return
        if heir := self._heir:
            self._given.slots[heir.key] = Shown(old.message_id, "", True, old.picture)
            self._plan.show(heir.key, Send(heir.message))
            return
        self._given.remember(old.message_id, key)
        if old.has_buttons:
            self._given.copies.append(old.message_id)
            self._delete(old.message_id)

    def _delete(self, message_id: int) -> None:
        def record(result: Result) -> None:
            self._given.copies.remove(message_id)
            if result.verdict is not Verdict.SENT:
                self._given.stale.append(message_id)

        self._plan.edit(Delete(message_id), record)


def _place(slot: Slot) -> Place | None:
    return slot.as_last.place if slot.as_last else None
