"""Fills the outbox as a commit does, and empties it as a courier does, one step at a time.

The slots of its one subject are whatever a test has last set, in the place of a match's.
"""

from dataclasses import dataclass
from itertools import count

from tgbot.chat.entries import Post
from tgbot.chat.projector.calls import Result, Send
from tgbot.chat.projector.projector import Projector
from tgbot.chat.projector.slots import reconcile
from tgbot.screens.message import Message, Slot
from tgbot.service import marks
from tgbot.store import keys
from tgbot.store.boxes import Priority
from tgbot.store.clock import Clock
from tgbot.store.outbox import Outbox, Verdict
from tgbot.store.store import Store

GAME = "game"
message_ids = count(1)


async def accept(box, call, subject=GAME):
    return Result(Verdict.SENT, next(message_ids) if isinstance(call, Send) else call.message_id)


@dataclass
class Made:
    box: object
    call: object
    now_ms: int


class PostOffice(Projector):
    def __init__(self, redis, *, flood_limits=True):
        self.redis, self.clock = redis, Clock(redis)
        self._store = Store(redis, is_bot=False)
        self.outbox = Outbox(redis, self._store, flood_limits=flood_limits)
        self.slots, self.topic = {}, None
        super().__init__(self, None, self.outbox, "key")

    def read(self, *_):
        """In the service's place: there is no match."""

    async def _plan(self, parcel):
        plan = await super()._plan(parcel)
        if parcel.subject == GAME:
            plan.final, plan.given = False, plan.given.read(parcel.given, parcel.box.chat_id)
            slots = list(self.slots.get(parcel.box.name, {}).values())
            reconcile(plan, slots, topic=self.topic, rings=lambda _: False)
        return plan

    async def commit(self, write):
        async def work(unit):
            write(unit)

        await self._store.run(work, ["chat:0"])

    async def post(self, box, message, priority=Priority.PROMPT, subject=GAME, **options):
        """A message of which nothing is remembered."""
        post = Post(Message(message) if isinstance(message, str) else message, **options)
        await self.commit(lambda unit: unit.file(box, subject, post, priority, key=post.key))

    async def reply(self, box, message, **options):
        await self.post(box, message, Priority.ANSWER, keys.REPLIES, **options)

    async def show(self, box, key, message, priority=Priority.PROMPT, **how):
        """Set a slot, or with None take it away."""
        slots = self.slots.setdefault(box.name, {})
        slots[key] = Slot(key, Message(message) if isinstance(message, str) else message, **how)
        if message is None:
            del slots[key]
        mark = marks.Mark()
        await self.commit(
            lambda unit: unit.file(box, GAME, mark, priority, key=marks.CHANGED, lasting=True)
        )

    async def carry(self, parcel, deliver=accept):
        made = []

        async def note(box, call, subject):
            made.append(Made(box, call, parcel.now_ms))
            return await deliver(box, call, subject)

        await self.outbox.give_back(parcel, await self.project(parcel, note))
        return made

    async def take(self, deliver=accept):
        """The calls that can be made without waiting."""
        made = []
        while True:
            claim = await self.outbox.claim(100)
            if not claim.parcels and claim.wait_ms != 0:
                return made
            for parcel in claim.parcels:
                made += await self.carry(parcel, deliver)

    async def drain(self, deliver=accept):
        """All calls, with the clock moved on wherever one has to wait."""
        made = []
        for _ in range(300):
            made += await self.take(deliver)
            if (wait_ms := (await self.outbox.claim(0)).wait_ms) is None:
                return made
            await self.clock.advance(wait_ms)
        raise AssertionError("The outbox never empties.")


def texts(made):
    return [each.call.message.text for each in made]
