"""Sprints of seven players, with Telegram's flood limits and the product's budget both on."""

import asyncio
import time
from collections.abc import Callable
from itertools import combinations
from random import Random

import msgspec

from bench.plan import Plan
from bench.processes import PATIENCE_S
from bench.report import percentile, section, table, target
from bench.rig import Rig, running_rig
from bench.table import Table
from bench.taps import quieten
from engine.yesss.sprint.state import SPRINT_MS, WARNINGS_MS, State
from tgbot.playground.telegram import Person

PLAYERS = 7
CLUE_EVERY_S = 4
ANSWER_AFTER_S = 2.5
# Enough to refill a private chat's burst after the start.
BREATH_MS = 5000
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
    match = await rig.match(played.match_id)
    assert match
    deadline_ms = msgspec.json.decode(match.state, type=State).deadline_ms + match.clock.lag_ms
    # Past the last warning, and then to a random point of the worker's tick.
    for before_ms in (min(WARNINGS_MS), chance.randint(120, 220)):
        await rig.settle()
        await rig.jump(max(0, deadline_ms - before_ms - rig.now_ms))
    await _until_all(rig, played.people, lambda person: person.chat.with_button("Play again"))
    results = filter(None, (person.chat.with_button("Play again") for person in played.people))
    late_ms = [result.sent_ms - deadline_ms for result in results]
    return min(late_ms), max(late_ms)
