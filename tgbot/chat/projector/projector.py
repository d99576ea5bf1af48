"""Makes the next call for a parcel, and writes its receipt."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from engine.pacing import MINUTE_MS, Hours
from tgbot.chat.entries import QUESTION_SLOT, AnyBody, Post, Rebutton, Unbutton
from tgbot.chat.exchange import Identity
from tgbot.chat.projector import matches, upgrade
from tgbot.chat.projector.calls import Deliver, Result, Send, Strip
from tgbot.chat.projector.given import Digests, Given
from tgbot.chat.projector.plan import Plan, Step
from tgbot.screens import admission, guide, hosting, nights, owners, preferences
from tgbot.screens.language import translator
from tgbot.service import marks, notices
from tgbot.service.askers import NOBODY
from tgbot.service.match.invitations import NoteUnsent
from tgbot.service.service import Service
from tgbot.store.boxes import Priority
from tgbot.store.documents import MATCH
from tgbot.store.formats import NewerFormat
from tgbot.store.outbox import Outbox, Parcel, Receipt, Rest, Verdict
from tgbot.store.store import TRANSIENT

logger = logging.getLogger(__name__)

_read_body = msgspec.json.Decoder(AnyBody).decode


class Projector:
    def __init__(self, service: Service, identity: Identity, outbox: Outbox, secret: str) -> None:
        self._service = service
        self._identity = identity
        self._outbox = outbox
        self._digests = Digests(secret)

    async def project(self, parcel: Parcel, deliver: Deliver) -> Receipt:
        try:
            if parcel.has_remains:
                remains = await self._outbox.remains(parcel.box)
                await self._outbox.adopt(upgrade.adoption(parcel.box, remains))
                return Receipt(Verdict.UNUSED)
            plan = await self._plan(await self._with_time_given_back(parcel))
        except NewerFormat:
            # Another replica may be able to draw it. Meanwhile the chat's other subjects go on.
            return Receipt(Verdict.UNUSED, rest=Rest(Priority.LATER, wait_ms=MINUTE_MS))
        except TRANSIENT:
            return Receipt(Verdict.FAILED, rest=Rest(parcel.priority))
        except Exception:
            # Trying for ever would hold back all else for this chat. /status draws it again.
            logger.exception("Dropping what waits for subject %s: it fails to draw", parcel.subject)
            return Receipt(Verdict.UNUSED, used=list(parcel.entries))
        step = next(iter(plan.steps()), None)
        if step is None or _must_wait(step, parcel):
            return _receipt(plan, Result(Verdict.UNUSED))
        result = await deliver(parcel.box, step.call, parcel.subject)
        if result.verdict is Verdict.DROPPED and isinstance(step.call, Send):
            await self._note_dropped(parcel, step.call)
        if result.verdict in (Verdict.SENT, Verdict.DROPPED, Verdict.GONE):
            plan.done(step, result)
        elif step.doubt:
            step.doubt()
        return _receipt(plan, result, is_new=isinstance(step.call, Send))

    async def _note_dropped(self, parcel: Parcel, call: Send) -> None:
        if call.members_of:
            command = NoteUnsent(parcel.subject, parcel.box.chat_id)
            with suppress(*TRANSIENT):
                await self._service.execute(command, NOBODY, f"{MATCH}:{parcel.subject}")

    async def _plan(self, parcel: Parcel) -> Plan:
        plan = Plan(parcel, Given.read(parcel.given, parcel.box.chat_id), self._digests)
        bodies = {}
        for key, entry in parcel.entries.items():
            try:
                body = bodies[key] = _read_body(entry.body)
            except msgspec.DecodeError:
                logger.error("Dropping an entry of subject %s that cannot be read", parcel.subject)
                plan.used.add(key)
                continue
            if isinstance(body, Unbutton):
                plan.given.stale.append(body.message_id)
                plan.used.add(key)
        if parcel.match is None:
            self._plan_replies(plan, bodies)
        else:
            table = self._service.read(parcel.subject, parcel.match, parcel.now_ms)
            if table and (parcel.box.group_id or not table.playing):
                table.crowd = await self._service.crowd_of(table)
            matches.plan_match(plan, bodies, table, self._identity)
        return plan

    def _plan_replies(self, plan: Plan, bodies: dict[str, AnyBody]) -> None:
        for key, body in bodies.items():
            if isinstance(body, Post):
                plan.post(key, body)
            elif isinstance(body, Rebutton):
                plan.edit(Strip(body.message_id, body.buttons), partial(_use, plan, key))
            elif isinstance(body, marks.Word):
                if post := self._word(body, plan.parcel.now_ms):
                    plan.post(key, post)
                else:
                    plan.leave(key)

    def _word(self, word: marks.Word, now_ms: int) -> Post | None:
        """None for the leaving of a group, which is no message."""
        t = translator(word.language)
        match word.event:
            case notices.Greeted():
                return Post(guide.greeting(self._identity.catalogue, t), word.topic)
            case notices.AskedForZone():
                return Post(preferences.ask_zone(Hours(), now_ms, t), slot=QUESTION_SLOT)
            case notices.MatchDamaged():
                return Post(hosting.set_aside(t), word.topic)
            case notices.Alert():
                return Post(owners.alert(word.event, t), ring=word.ring)
            case notices.NightGivenUp(game):
                return Post(nights.given_up(self._identity.catalogue[game], t), word.topic)
            case notices.NightCrowdedOut(game, at_ms):
                screens = self._identity.catalogue[game]
                return Post(nights.crowded_out(screens, at_ms, t), word.topic)
            case notices.ToldToWait():
                return Post(admission.wait(t), word.topic)
            case notices.GroupWaits():
                return Post(admission.question(word.event, t), ring=word.ring)
            case notices.Farewell():
                return Post(admission.farewell(t))
            case notices.Leaving():
                return None

    async def _with_time_given_back(self, parcel: Parcel) -> Parcel:
        """A prompt that has waited gets that time back first, so that it shows the new deadline."""
        asks = parcel.entries.get(marks.ASKS)
        if asks is None or parcel.now_ms - asks.at_ms <= marks.NOTICEABLE_MS:
            return parcel
        return replace(parcel, match=await self._service.give_time_back(parcel.subject))


def _use(plan: Plan, key: str, _: Result) -> None:
    plan.used.add(key)


def _must_wait(step: Step, parcel: Parcel) -> bool:
    # While calls are scarce, one that is less urgent than its subject was queues up again.
    outranked = parcel.busy and step.priority > parcel.priority
    return outranked or step.due_ms > parcel.now_ms or step.spare > parcel.spare


def _receipt(plan: Plan, result: Result, *, is_new: bool = False) -> Receipt:
    parcel, steps, used = plan.parcel, plan.steps(), plan.used
    # A message that is gone has to be sent anew, which this plan does not know of.
    again = result.verdict is Verdict.GONE or plan.draw_again
    rest = Rest(parcel.priority) if again else None
    if steps and not rest:
        step, wait_ms = steps[0], result.wait_ms if result.verdict is Verdict.UNUSED else 0
        rest = Rest(step.priority, step.due_ms, step.spare, wait_ms)
    if not plan.sends and not again:
        used.add(marks.ASKS)
    if not rest:
        used.update(parcel.entries)
    erase = plan.given.farewell and not rest
    plan.given.farewell &= not erase
    given = plan.given.write()
    return Receipt(
        result.verdict,
        used=used,
        given=None if given.encode() == parcel.given else given,
        rest=rest,
        message_id=result.message_id if is_new and result.message_id else None,
        hold_ms=result.wait_ms if result.verdict is Verdict.FLOOD else None,
        new_chat_id=result.new_chat_id or None,
        forget=plan.final and not rest,
        erase=erase,
    )
