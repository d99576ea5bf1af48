"""Many sprints at once on their pages, in real time and with flood limits on."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any

import aiohttp
import msgspec

from bench.plan import Plan
from bench.processes import PATIENCE_S, TOKEN, cpu_us
from bench.report import percentile, section, table, target
from bench.rig import Rig, running_rig
from bench.sprint import PAIRS
from bench.table import Table
from bench.taps import quieten
from engine.yesss.sprint.state import SPRINT_MS
from tgbot.miniapp.routes import live_url
from tgbot.playground.mini_app import init_data
from tgbot.playground.telegram import Call, Person

PLAYERS = 5
# Twenty clues at this pace fill the three minutes, which is what costs the group most edits.
CLUE_EVERY_S = 8.5
ANSWER_AFTER_S = 4
OPENS_AFTER_S = (1, 3)
PING_S = 2
# Long enough for every group's flood budget to recover from its lobby.
BREATH_MS = 61_000


class Page:
    """It speaks as the real one does, but draws nothing."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.view: dict[str, Any] = {}
        # When each word was first shown as the clue to answer, as `perf_counter` tells it.
        self.heard_s: dict[str, float] = {}
        self._socket = socket
        self._ids = count()
        self._changed = asyncio.Event()

    async def run(self) -> None:
        """Until cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._ping())
            async for frame in self._socket:
                message = msgspec.json.decode(frame.data)
                if message["is"] == "bye" or "refusal" in message:
                    raise RuntimeError(f"A page was told: {message}")
                self.view = message.get("view", self.view)
                if asked := self.view.get("asked"):
                    self.heard_s.setdefault(asked["word"], time.perf_counter())
                self._changed.set()
            raise RuntimeError("The bot closed a page's connection.")

    async def ask(self, do: str, **fields: object) -> None:
        await self._socket.send_json({"do": do, "id": str(next(self._ids))} | fields)

    async def until(self, condition: Callable[["Page"], bool]) -> None:
        async with asyncio.timeout(PATIENCE_S + SPRINT_MS / 1000):
            while not condition(self):
                self._changed.clear()
                await self._changed.wait()

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(PING_S)
            await self._socket.send_json({"do": "ping"})


@dataclass
class Evening:
    rig: Rig
    session: aiohttp.ClientSession
    tasks: asyncio.TaskGroup
    chance: Random
    listening: list[asyncio.Task[None]] = field(default_factory=list)
    running: int = 0
    # For each clue, how many sprints were running, and the milliseconds that it took.
    clues: list[tuple[int, float]] = field(default_factory=list)
    starts_s: list[float] = field(default_factory=list)

    async def play(self, played: Table, clues: int) -> list[Page]:
        pressed_s = time.perf_counter()
        await played.start()
        pages = await asyncio.gather(*(self._open(each, played.match_id) for each in played.people))
        await pages[0].until(lambda page: page.view.get("stage") == "running")
        self.starts_s.append(time.perf_counter() - pressed_s)
        self.running += 1
        first_s = time.perf_counter() + self.chance.uniform(0, CLUE_EVERY_S)
        for number in range(clues):
            await asyncio.sleep(first_s + number * CLUE_EVERY_S - time.perf_counter())
            await self._clue(played, pages, number)
        await pages[0].until(lambda page: page.view["score"] == clues)
        self.running -= 1
        return pages

    async def _open(self, person: Person, match_id: str) -> Page:
        async with asyncio.timeout(PATIENCE_S):
            while not person.chat.with_button("Open the sprint"):
                await asyncio.sleep(0.25)
        await asyncio.sleep(self.chance.uniform(*OPENS_AFTER_S))
        socket = await self.session.ws_connect(live_url(f"{self.rig.bot_url}/sprint"))
        signed = init_data(TOKEN, person, self.rig.now_ms)
        await socket.send_json({"do": "hello", "init_data": signed, "match": match_id})
        page = Page(socket)
        self.listening.append(self.tasks.create_task(page.run()))
        return page

    async def _clue(self, played: Table, pages: list[Page], number: int) -> None:
        speaker, pair = pages[number % PLAYERS], PAIRS[number]
        team = [page for page in pages if page is not speaker]
        word, running, said_s = played.clues.word_for(pair), self.running, time.perf_counter()
        await speaker.ask("write", text=word, pair=pair)
        for page in team:
            await page.until(lambda page: word in page.heard_s)
        self.clues.append((running, (max(page.heard_s[word] for page in team) - said_s) * 1000))
        await asyncio.sleep(said_s + ANSWER_AFTER_S - time.perf_counter())
        guesser = self.chance.choice(team)
        await guesser.ask("guess", clue=guesser.view["asked"]["clue"], pair=pair)


async def pages(plan: Plan) -> str:
    chance, sprints = Random(1), plan.sprints_on_pages
    async with (
        running_rig(plan.disk, flood_limits=True, page=True) as rig,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
        asyncio.TaskGroup() as tasks,
    ):
        tables = [await Table.seat(rig, "sprint", PLAYERS, chance) for _ in range(sprints)]
        await rig.jump(BREATH_MS)
        await rig.settle()
        rig.take_posts()
        quieten()
        evening = Evening(rig, session, tasks, chance)
        used, began_s = cpu_us(), time.perf_counter()
        teams = await asyncio.gather(*(evening.play(each, plan.clues) for each in tables))
        busy = (cpu_us() - used)["bot"] / 1e6 / (time.perf_counter() - began_s)
        if plan.clues * CLUE_EVERY_S < SPRINT_MS / 2000:
            await rig.jump(SPRINT_MS)  # A quick run does not wait for the end.
        for team in teams:
            await team[0].until(lambda page: page.view["stage"] == "over")
        await rig.settle()
        calls = _calls(rig, tables)
        rig.take_posts()
        for task in evening.listening:
            task.cancel()
    if not (clues_ms := [ms for running, ms in evening.clues if running == sprints]):
        raise RuntimeError("The sprints never ran all at once.")

    def row(measure: str, values: list[float], verdict: str = "") -> tuple[object, ...]:
        points = (f"{percentile(values, point):.0f}" for point in (50, 95, 99, 100))
        return measure, len(values), *points, verdict

    is_fast, is_cheap = percentile(clues_ms, 95) < 150, max(calls) <= 40
    rows = (
        row("Clue to last teammate, ms", clues_ms, target("p95 under 150", is_fast)),
        row("Bot API calls, Start to result", calls, target("At most 40", is_cheap)),
        row("Start to a running clock, s", evening.starts_s),
    )
    return section(
        "Sprints on pages",
        table(("Measure", "Samples", "Median", "p95", "p99", "Worst", "Target"), rows),
        f"{sprints} sprints of {PLAYERS} on one bot, all started in the same second, with flood "
        f"limits on and no 429. Each has a clue every {CLUE_EVERY_S} s and its answer "
        f"{ANSWER_AFTER_S} s later. A clue counts if all were running when it was given. "
        f"The bot used {busy:.0%} of a core.",
    )


def _calls(rig: Rig, tables: list[Table]) -> list[float]:
    """For each sprint, with the toast for Start and the last edits after its result."""
    by_chat = Counter(entry.chat_id for entry in rig.telegram.log if isinstance(entry, Call))
    calls: list[float] = []
    for played in tables:
        chats = [played.group, *(person.chat for person in played.people)]
        if not all(chat.with_button("Play again") for chat in chats):
            raise RuntimeError("A chat got no result.")
        calls.append(1 + sum(by_chat[chat.id] for chat in chats))
    return calls
