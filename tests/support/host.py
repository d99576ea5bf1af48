"""The service alone, on a real Redis: commands go in, and there is no chat and no courier."""

from engine.pacing import Pace
from tests.support.highest import Highest
from tgbot.catalogue import catalogue, rules_of
from tgbot.requests import Person, Place
from tgbot.service.askers import NOBODY, Asker, Medium
from tgbot.service.groups.standing import Visit
from tgbot.service.match.opening import ChoosePace, OpenLobby, Start
from tgbot.service.match.seats import Join
from tgbot.service.people.presence import Arrive
from tgbot.service.refusals import Refused
from tgbot.service.service import Service
from tgbot.store import keys
from tgbot.store.clock import Clock
from tgbot.store.store import Store

GROUP = Place(-100, "Friends")
ADA, BEN, CLEO, DEV = (
    Person(number, name, "en") for number, name in enumerate(("Ada", "Ben", "Cleo", "Dev"), 11)
)
# The group's one admin.
ADMIN = Person(99, "Olga", "en")


class Host:
    def __init__(self, redis):
        self.redis, self.clock = redis, Clock(redis)
        self.store = Store(redis, is_bot=True)
        games = rules_of(catalogue()) | {"highest": Highest()}
        self.service = Service(self.store, games, self._admins)
        self.match_id = None

    async def do(self, person, command, place=GROUP):
        """Returns the outcome, or the reason for the refusal."""
        asker = Asker(Medium.CHAT, person, place) if person else NOBODY
        about = f"match:{getattr(command, 'match_id', '')}"
        outcome = await self.service.execute(command, asker, about)
        return outcome.reason if isinstance(outcome, Refused) else outcome

    async def lobby(self, game="highest", people=(ADA, BEN, CLEO), place=GROUP):
        await self.do(None, Visit(place, "en"))
        for person in people:
            await self.do(person, Arrive(), None)
        self.match_id = (await self.do(people[0], OpenLobby(game), place)).match_id
        for person in people[1:]:
            await self.do(person, Join(self.match_id), place)
        return self.match_id

    async def start(self, game="highest", people=(ADA, BEN, CLEO), pace=Pace.LIVE, place=GROUP):
        match_id = await self.lobby(game, people, place)
        await self.do(people[0], ChoosePace(match_id, pace), place)
        await self.do(people[0], Start(match_id), place)
        return match_id

    async def table(self, match_id=None):
        """The match as it is stored. None once it is deleted."""
        match_id = match_id or self.match_id
        row = await self.store.row(f"match:{match_id}")
        return self.service.read(match_id, row, await self.clock.now_ms())

    async def wait(self, ms, *, delivered=True, outage=False):
        """Let time pass, and wake the match as a worker would."""
        if delivered:
            await self.deliver()
        await self.clock.beat()
        await self.clock.advance(ms, outage=outage)
        await self.clock.beat()
        await self.service.wake(f"match:{self.match_id}")

    async def marked(self):
        """The user ids of the chats that wait to be drawn, with "group" for the group."""
        boxes = [
            key.decode().rpartition(":")[2] for key in await self.redis.keys(keys.SUBJECTS + "*")
        ]
        return {int(box[1:]) if box[0] == "u" else "group" for box in boxes}

    async def deliver(self, *people):
        """Take what waits out of the outbox: everybody's, or only these people's."""
        for box in [f"u{person.user_id}" for person in people] or [""]:
            for prefix in (keys.SUBJECTS, keys.ENTRIES):
                if found := await self.redis.keys(f"{prefix}{box}*"):
                    await self.redis.delete(*found)

    async def documents(self):
        names = await self.redis.keys(keys.DOC + "*")
        return {name: await self.redis.hget(name, "d") for name in names}

    async def _admins(self, chat_id):
        return frozenset({ADMIN.user_id})
