"""Fills the outbox as a commit does, and empties it as a courier does, one step at a time."""

from tgbot.screens.message import Message
from tgbot.store.clock import Clock
from tgbot.store.outbox import Delivered, Outbox, Parcel, Receipt, Verdict
from tgbot.store.posts import Mode, Post
from tgbot.store.store import Store


async def accept(parcel):
    return Receipt(Verdict.SENT, Delivered(1, "digest") if parcel.mode.may_change else None)


class PostOffice:
    def __init__(self, redis, *, flood_limits=True):
        self.redis, self.clock = redis, Clock(redis)
        self.outbox = Outbox(redis, flood_limits=flood_limits)
        self._store = Store(redis, is_bot=False)

    async def commit(self, write):
        async def work(unit):
            write(unit)

        await self._store.run(work, ["chat:0"])

    async def post(self, box, message, slot="", mode=None, **options):
        post = Post(Message(message) if isinstance(message, str) else message, **options)
        mode = mode or (Mode.SLOT if slot else Mode.ONCE)
        await self.commit(lambda unit: unit.post(box, post, slot, mode))

    async def take(self, deliver=accept):
        """The parcels that can go without waiting."""
        parcels = []
        boxes, _ = await self.outbox.claim(100)
        for box in boxes:
            parcel = await self.outbox.first(box)
            while isinstance(parcel, Parcel):
                parcels.append(parcel)
                parcel = await self.outbox.after(parcel, await deliver(parcel))
        return parcels

    async def drain(self, deliver=accept):
        """All parcels, with the clock moved on wherever one has to wait."""
        parcels = []
        for _ in range(100):
            parcels += await self.take(deliver)
            _, wait_ms = await self.outbox.claim(0)
            if wait_ms is None:
                return parcels
            await self.clock.advance(wait_ms)
        raise AssertionError("The outbox never empties.")


def texts(parcels):
    return [parcel.post.message.text for parcel in parcels]
