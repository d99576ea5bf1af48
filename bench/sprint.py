"""Sprints of seven players, with Telegram's flood limits and the product's budget both on."""

import asyncio
import time
from collections.abc import Callable
from itertools import combinations
from random import Random

import msgspec
from msgspec.structs import replace

from bench.clones import Mould
from bench.plan import Plan
from bench.processes import PATIENCE_S
from bench.report import percentile, section, table, target
from bench.rig import Rig, running_rig
from bench.table import Table
from bench.taps import quieten
from engine.pacing import MINUTE_MS
from engine.yesss.sprint.state import SPRINT_MS, WARNINGS_MS, State
from tgbot.playground.telegram import Message, Person
from tgbot.service.marks import NOTICEABLE_MS

PLAYERS = 7
CLUE_EVERY_S = 4
ANSWER_AFTER_S = 2.5
# Enough to refill a private chat's burst after the start.
BREATH_MS = 5000
CROWD_PLAYERS = 5
# The time that it takes to copy the games whose morning comes.
MORNING_IN_MS = 3000
PAIRS = tuple(combinations(range(1, 8), 2))


async def sprint(plan: Plan) -> str:
    chance = Random(1)
    async with running_rig(plan.disk, flood_limits=True) as rig:
        clues_ms = []
        # One after another, since setting one up skips time that the others would lose.
        for _ in range(plan.paced_sprints):
            each = await _running(rig, chance)
            quieten()
            clues_ms += await _give_clues(rig, each, plan.clues)
            await rig.jump(SPRINT_MS)
            await rig.settle()
        bursts, endings = [], []
        for number in range(plan.endings):
            each = await _running(rig, chance)
            if number < plan.bursts:
                bursts.append(await _all_at_once(rig, each))
            endings.append(await _ending(rig, each, chance))
            rig.take_posts()
    # Each of these leaves games running, and so has a bot of its own.
    async with running_rig(plan.disk, flood_limits=True) as rig:
        morning_ms, mornings = await _in_the_morning(rig, plan, chance)
    async with running_rig(plan.disk, flood_limits=True) as rig:
        lost_ms, queued = await _many_starts(rig, plan.sprints_at_once, chance)
    first_ms, last_ms = zip(*endings, strict=True)
    ruler_ms, all_clues_ms = zip(*bursts, strict=True)
    early = sum(ms < 0 for ms in first_ms)

    def row(measure: str, times_ms: tuple[float, ...], verdict: str = "") -> tuple[object, ...]:
        points = (f"{percentile(times_ms, point):.0f}" for point in (50, 95, 99, 100))
        return measure, len(times_ms), *points, verdict

    rows = (
        row(
            "Clue to last teammate",
            tuple(clues_ms),
            target("p95 under 300", percentile(clues_ms, 95) < 300),
        ),
        row(
            f"The same, while {plan.morning_games} games send their morning messages",
            tuple(morning_ms),
            target("p95 under 500", percentile(morning_ms, 95) < 500),
        ),
        row(
            f"{plan.sprints_at_once} sprints at once: clock used before a player's Go arrives",
            tuple(lost_ms),
            target("none loses a whole second", max(lost_ms) < NOTICEABLE_MS),
        ),
        row(
            f"Deadline to last player's result ({early} early)",
            last_ms,
            target("none early, p99 under 500", not early and percentile(last_ms, 99) < 500),
        ),
        row("Seven clues at once, until all have a ruler", ruler_ms),
        row("Seven clues at once, until all see every clue", all_clues_ms),
    )
    return section(
        "The sprint",
        table(("Milliseconds", "Samples", "Median", "p95", "p99", "Worst", "Target"), rows),
        f"{PLAYERS} players, flood limits on, and no 429. Clues: {plan.paced_sprints} sprints "
        f"in real time, each with a clue every {CLUE_EVERY_S} s and its answer "
        f"{ANSWER_AFTER_S} s later. Endings: one sprint after another, with the clock moved to "
        "just before the deadline, and the worker left to find it.",
        f"Mornings: every player of {plan.morning_games} games of {CROWD_PLAYERS} is due at the "
        f"same instant. They were sent {mornings:,} messages during the clues, and more still "
        f"waited after the last. Sprints at once have {CROWD_PLAYERS} players, who tap Ready as "
        f"soon as they see it; {queued} of them were told to wait for their turn.",
    )


async def _running(rig: Rig, chance: Random) -> Table:
    played = await Table.open(rig, "sprint", PLAYERS, chance)
    for person in played.people:
        prompt = person.chat.with_button("Ready")
        assert prompt, f"{person.name} was not asked."
        await person.press(prompt, "Ready")
    await rig.settle()
    await rig.jump(BREATH_MS)
    return played


def _ruler_text(person: Person) -> str:
    ruler = person.chat.with_button("Next")
    return ruler.text if ruler else ""


async def _until_all(rig: Rig, people: list[Person], has: Callable[[Person], object]) -> float:
    """Returns the time, as `perf_counter` tells it."""
    for person in people:
        while not has(person):
            async with asyncio.timeout(PATIENCE_S):
                await rig.telegram.changed(rig.telegram.revision)
    return time.perf_counter()


async def _give_clues(rig: Rig, played: Table, clues: int) -> list[float]:
    async def play(number: int, due_s: float) -> float:
        await asyncio.sleep(due_s - time.perf_counter())
        speaker, pair = played.people[number % PLAYERS], PAIRS[number]
        team = [person for person in played.people if person is not speaker]
        word, said_s = played.clues.word_for(pair), time.perf_counter()
        await speaker.say(f"{pair[0]}{pair[1]} {word}", wait=False)
        heard_s = await _until_all(rig, team, lambda person: f": {word}" in _ruler_text(person))
        await asyncio.sleep(due_s + ANSWER_AFTER_S - time.perf_counter())
        guesser = team[number % len(team)]
        ruler = guesser.chat.with_button("Next")
        assert ruler
        first, second = (ruler.buttons[each - 1] for each in pair)
        await guesser.press(ruler, first)
        if "+1" not in (toast := (await guesser.press(ruler, second)).toast):
            raise RuntimeError(f"A right answer was told: {toast}")
        return (heard_s - said_s) * 1000

    first_s = time.perf_counter()
    return [await play(number, first_s + number * CLUE_EVERY_S) for number in range(clues)]


async def _in_the_morning(rig: Rig, plan: Plan, chance: Random) -> tuple[list[float], int]:
    """The clues' times, and how many messages the other games sent meanwhile."""
    mould = await Mould.of(rig, await Table.open(rig, "yesss", CROWD_PLAYERS, chance))
    copies = [mould.copy_chats(rig) for _ in range(plan.morning_games)]
    played, match = await _running(rig, chance), mould.match
    quieten()
    at_ms, members = rig.now_ms + MORNING_IN_MS, match.roster.members
    hours = next(each.hours for each in members.values() if each.hours.zone == "Europe/London")
    waking = {key: replace(each, hours=hours, morning_ms=at_ms) for key, each in members.items()}
    match = replace(match, roster=replace(match.roster, members=waking), wake_ms=at_ms)
    async with rig.redis.pipeline(transaction=False) as pipeline:
        for chat_ids in copies:
            mould.cast(pipeline, chat_ids, match)
        await pipeline.execute()
    rig.take_posts()
    await asyncio.sleep((at_ms - rig.now_ms) / 1000)
    clues_ms = await _give_clues(rig, played, plan.clues)
    if await rig.backlog() <= PLAYERS + 1:
        raise RuntimeError("The morning was over before the last clue.")
    sleepers = {chat_id for chat_ids in copies for chat_id in chat_ids}
    return clues_ms, sum(post.message.chat.id in sleepers for post in rig.take_posts())


async def _many_starts(rig: Rig, sprints: int, chance: Random) -> tuple[list[int], int]:
    """How much of the clock each player lost, and how many sprints had to wait for their turn."""

    def go_of(person: Person) -> Message | None:
        return next((each for each in person.chat.messages if "Go!" in each.text), None)

    async def get_ready(person: Person) -> None:
        await _until_all(rig, [person], lambda _: person.chat.with_button("Ready"))
        prompt = person.chat.with_button("Ready")
        assert prompt
        await person.press(prompt, "Ready")

    tables = [await Table.seat(rig, "sprint", CROWD_PLAYERS, chance) for _ in range(sprints)]
    await rig.jump(MINUTE_MS)
    people = [person for each in tables for person in each.people]
    await asyncio.gather(*(each.start() for each in tables), *map(get_ready, people))
    waiting = list(tables)
    lost_ms: list[int] = []
    async with asyncio.timeout(10 * PATIENCE_S):
        while waiting:
            await rig.settle()
            for each in [each for each in waiting if all(map(go_of, each.people))]:
                waiting.remove(each)
                began_ms = await _deadline_ms(rig, each) - SPRINT_MS
                lost_ms += (max(0, go.sent_ms - began_ms) for go in map(go_of, each.people) if go)
            await rig.jump(1000)
    rig.take_posts()
    told = (any("its turn" in m.text for m in each.people[0].chat.messages) for each in tables)
    return lost_ms, sum(told)


async def _deadline_ms(rig: Rig, played: Table) -> int:
    match = await rig.match(played.match_id)
    assert match
    return msgspec.json.decode(match.state, type=State).deadline_ms + match.clock.lag_ms


async def _all_at_once(rig: Rig, played: Table) -> tuple[float, float]:
    people = played.people
    words = {person: played.clues.word_for(PAIRS[n]) for n, person in enumerate(people)}

    def sees_all(reader: Person) -> bool:
        text = _ruler_text(reader)
        return all(word in text for person, word in words.items() if person is not reader)

    said_s = time.perf_counter()
    for (person, word), pair in zip(words.items(), PAIRS, strict=False):
        await person.say(f"{pair[0]}{pair[1]} {word}", wait=False)
    ruler_s = await _until_all(rig, people, _ruler_text)
    all_s = await _until_all(rig, people, sees_all)
    return (ruler_s - said_s) * 1000, (all_s - said_s) * 1000


async def _ending(rig: Rig, played: Table, chance: Random) -> tuple[int, int]:
    """How long after the stored deadline the first and the last player had the result."""
    deadline_ms = await _deadline_ms(rig, played)
    # Past the last warning, and then to a random point of the worker's tick.
    for before_ms in (min(WARNINGS_MS), chance.randint(120, 220)):
        await rig.settle()
        await rig.jump(max(0, deadline_ms - before_ms - rig.now_ms))
    await _until_all(rig, played.people, lambda person: person.chat.with_button("Play again"))
    results = filter(None, (person.chat.with_button("Play again") for person in played.people))
    late_ms = [result.sent_ms - deadline_ms for result in results]
    return min(late_ms), max(late_ms)
