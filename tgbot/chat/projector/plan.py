"""The calls that one chat is missing, and what each changes in the record of that chat."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec import structs

from engine.pacing import is_quiet
from tgbot.chat.entries import Post
from tgbot.chat.projector.calls import Call, Edit, Leave, Result, Send, Strip
from tgbot.chat.projector.given import Digests, Given, Shown
from tgbot.screens.message import Message
from tgbot.store import keys
from tgbot.store.boxes import Priority
from tgbot.store.outbox import Parcel, Verdict

# What a call must leave in its chat's flood budget. New posts of a game may use all of it.
SPARE_AFTER_EDIT = 2
SPARE_AFTER_GROUP_REPLY = 4


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    call: Call
    # Records a call that was made, or that never can be.
    then: Callable[[Result], object]
    priority: Priority
    spare: int = 0
    due_ms: int = 0
    # Records that the call may or may not have taken effect.
    doubt: Callable[[], object] | None = None


@dataclass(slots=True)
class Plan:
    parcel: Parcel
    given: Given
    digests: Digests
    # The key of the match's game.
    game: str = ""
    # New messages keep their order, and go before all edits.
    sends: list[Step] = field(default_factory=list)
    edits: list[Step] = field(default_factory=list)
    # What hands that were left behind still need.
    tidying: list[Step] = field(default_factory=list)
    # The call that was made leaves more to do than this plan knows of.
    draw_again: bool = False
    # The keys of the entries that are done with.
    used: set[str] = field(default_factory=set)
    # Once all is done, nothing of this subject is to be remembered.
    final: bool = False

    def steps(self) -> list[Step]:
        """What is still to do. Whatever waits on purpose comes last."""
        stale = self.given.stale
        strips = [self._edit_step(Strip(old), partial(self._stripped, old)) for old in stale]
        steps = [*self.sends, *self.edits, *self.tidying, *strips]
        return sorted(steps, key=lambda step: max(step.due_ms, self.parcel.now_ms))

    def done(self, step: Step, result: Result) -> None:
        for steps in (self.sends, self.edits, self.tidying):
            if step in steps:
                steps.remove(step)
        step.then(result)

    def send(
        self,
        call: Send,
        then: Callable[[Result], object],
        spare: int = 0,
        *,
        doubt: Callable[[], object] | None = None,
    ) -> None:
        priority = min(self.parcel.priority, Priority.BACKGROUND)
        call = replace(call, message=self._signed(call.message))
        self.sends.append(Step(call, then, priority, spare, doubt=doubt))

    def edit(
        self,
        call: Call,
        then: Callable[[Result], object],
        *,
        due_ms: int = 0,
        doubt: Callable[[], object] | None = None,
    ) -> None:
        self.edits.append(self._edit_step(call, then, due_ms, doubt))

    def answer(
        self,
        call: Call,
        then: Callable[[Result], object],
        *,
        due_ms: int = 0,
        doubt: Callable[[], object] | None = None,
    ) -> None:
        """An edit that is as urgent as a new message, and keeps its place among those."""
        priority = min(self.parcel.priority, Priority.BACKGROUND)
        self.sends.append(Step(call, then, priority, 0, due_ms, doubt))

    def tidy(self, call: Call, then: Callable[[Result], object]) -> None:
        self.tidying.append(self._edit_step(call, then))

    def quoted(self, message: Message) -> int | None:
        """The id of the message that this one replies to."""
        shown = self.given.slots.get(message.reply_to or "")
        return (shown.message_id or None) if shown else None

    def once(self, key: str, call: Send) -> None:
        """Send a message for an entry, and remember nothing of it."""
        self.send(call, partial(self._sent_below_hand, key))

    def leave(self, key: str) -> None:
        """Leave the group, after the messages that are planned so far."""
        self.sends.append(Step(Leave(), lambda _: self.used.add(key), self.parcel.priority))

    def show(self, slot: str, call: Send, *, lazy_until_ms: int = 0) -> None:
        """Make a slot's message say this: by an edit if it has one, and else by a new one."""
        old, message = self.given.slots.get(slot), call.message

        buttons = self.digests.of(message.buttons)[:6] if lazy_until_ms else ""

        def record(result: Result) -> None:
            self.given.slots[slot] = structs.replace(self.shown(message, result), buttons=buttons)

        if old is None or not old.message_id:
            self.send(replace(call, ring=call.ring and old is None), record)
        else:
            self.edit(
                self.edit_of(old, message, call.topic),
                record,
                due_ms=lazy_until_ms if buttons == old.buttons else 0,
                doubt=partial(setattr, old, "digest", ""),
            )

    def edit_of(self, old: Shown, message: Message, topic: int | None = None) -> Edit:
        new_picture = self.digests.of_picture(message.picture) not in ("", old.picture)
        return Edit(old.message_id, self._signed(message), bool(old.picture), new_picture, topic)

    def shown(self, message: Message, result: Result) -> Shown:
        if result.verdict is Verdict.GONE:
            return Shown(0, "")
        # A voice message has a caption too, though it has no picture.
        picture = (self.digests.of_picture(message.picture) or "-") if result.is_photo else ""
        has_buttons = any(message.buttons)
        return Shown(result.message_id, self.digests.of_message(message), has_buttons, picture)

    def post(self, key: str, post: Post) -> None:
        parcel, message = self.parcel, post.message
        if post.expires_ms and post.expires_ms <= parcel.now_ms:
            self.used.add(key)
            return
        ring = post.ring and not (post.hours and is_quiet(parcel.now_ms, post.hours))
        send = Send(message, post.topic, ring)
        old = self.given.slots.get(post.slot or "") if post.edits_slot else None
        menu = post.replaces if post.replaces_in == parcel.box.chat_id else None

        def record(result: Result) -> None:
            if result.verdict is Verdict.GONE:
                self.given.slots[_lost(key)] = Shown(0, "")
                return
            self.used.add(key)
            self.given.farewell = post.last
            self.given.slots.pop(_lost(key), None)
            if post.slot:
                self.given.slots[post.slot] = self.shown(message, result)

        target = old.message_id if old else menu
        chatter = parcel.box.group_id and parcel.subject == keys.REPLIES
        spare = SPARE_AFTER_GROUP_REPLY if chatter else 0
        if target and _lost(key) not in self.given.slots:
            # It answers a tap, so it keeps its place among the new messages.
            call = Edit(target, message, topic=post.topic)
            self.sends.append(Step(call, record, parcel.priority, spare))
        elif post.only_edit:
            self.used.add(key)
        else:
            self.send(send, record, spare)

    def _sent_below_hand(self, key: str, _: Result) -> None:
        self.used.add(key)
        if (held := self.given.hand) and (held.owed or held.has_unseen_news):
            held.buried = self.draw_again = True

    def _signed(self, message: Message) -> Message:
        """The courier asks the game that is named on a picture to draw it."""
        if message.picture is None:
            return message
        return structs.replace(message, picture=structs.replace(message.picture, game=self.game))

    def _edit_step(
        self,
        call: Call,
        then: Callable[[Result], object],
        due_ms: int = 0,
        doubt: Callable[[], object] | None = None,
    ) -> Step:
        """An edit is urgent only while somebody is looking."""
        priority = self.parcel.priority
        if priority > Priority.ANSWER:
            priority = Priority.LATER if due_ms > self.parcel.now_ms else Priority.BACKGROUND
        return Step(call, then, priority, SPARE_AFTER_EDIT, due_ms, doubt)

    def _stripped(self, message_id: int, _: Result) -> None:
        self.given.stale.remove(message_id)


def _lost(key: str) -> str:
    """The slot that says that the message which a post was to replace cannot be edited."""
    return f"lost {key}"
