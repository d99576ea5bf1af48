"""How punctual the worker is when 100 timers fall due each second."""

import asyncio
from random import Random
from typing import cast

from msgspec.structs import replace

from bench.clones import long_games
from bench.crowd import MIX, Crowd
from bench.plan import Plan
from bench.processes import PATIENCE_S, cpu_us
from bench.report import percentile, section, table, target
from bench.rig import Rig, running_rig
from bench.taps import ROLES, quieten
from engine.pacing import HOUR_MS
from tgbot.service.match.document import Match
from tgbot.store import keys

APART_MS = 10
DEADLINE_EVERY = 10
LEAD_MS = 1000
CHANNEL = f"__keyspace@0__:{keys.DOC}"


async def timers(plan: Plan) -> str:
    async with running_rig(plan.disk) as rig:
        crowd = await Crowd.gather(rig, len(MIX))
        moulds, chance = await long_games(rig, crowd.tables), Random(1)
        first_ms = rig.now_ms + HOUR_MS
        due_ms = {}
        async with rig.redis.pipeline(transaction=False) as pipeline:
            for number in range(plan.timers):
                mould, at_ms = chance.choice(moulds), first_ms + number * APART_MS
                match = _due_at(mould.match, at_ms, is_deadline=number % DEADLINE_EVERY == 0)
                due_ms[mould.cast(pipeline, mould.copy_chats(rig), match)] = at_ms
            await pipeline.execute()
        # The sprint among the originals ends on the way, and is no part of the measurement.
        await rig.jump(first_ms - rig.now_ms - 10 * 60_000)
        await rig.settle()
        rig.take_posts()
        quieten()
        await rig.redis.delete(keys.LATENESS)
        used = cpu_us()
        late_ms = await _watch(rig, due_ms)
        await rig.settle()
        used, posts = cpu_us() - used, len(rig.take_posts())
        counts = cast(dict[bytes, bytes], await rig.redis.hgetall(keys.LATENESS))
        wakes = sum(int(count) for bound, count in counts.items() if bound != b"sum")
    early, p99 = sum(ms < 0 for ms in late_ms), percentile(late_ms, 99)
    row = (
        *(f"{plan.timers:,}", early, percentile(late_ms, 50), p99, max(late_ms)),
        target("none early, p99 under 250 ms", not early and p99 < 250),
    )
    cpu = ", ".join(f"{role} {used[role] / 1000 / plan.timers:.1f}" for role in ROLES)
    return section(
        "Timers",
        table(("Timers", "Early", "Median late, ms", "p99, ms", "Worst, ms", "Target"), [row]),
        f"One falls due every {APART_MS} ms, each in its own copy of a long game in mid-play. One "
        f"in {DEADLINE_EVERY} is a missed deadline, and the rest are reminders. Lateness runs "
        "until Redis announces the commit. "
        f"One worker made {wakes:,} wake-ups for them, while the bot delivered "
        f"{posts / plan.timers:.1f} posts for each. CPU ms a timer: {cpu}.",
    )


def _due_at(match: Match, at_ms: int, *, is_deadline: bool) -> Match:
    """The game, with the reminder or the deadline of one owed move brought forward."""
    move_id, due = next(iter(match.clock.dues.items()))
    if is_deadline:
        due = replace(due, reminded=True, deadline_ms=at_ms)
    else:
        due = replace(due, remind_ms=at_ms)
    return replace(
        match, clock=replace(match.clock, dues=match.clock.dues | {move_id: due}), wake_ms=at_ms
    )


async def _watch(rig: Rig, due_ms: dict[str, int]) -> list[int]:
    """A game's document is written only when it changes, so its first write is its timer's."""
    late_ms: dict[str, int] = {}
    await rig.redis.config_set("notify-keyspace-events", "Kh")
    async with rig.redis.pubsub() as writes:
        await writes.psubscribe(f"{CHANNEL}{Match.kind}:*")
        await rig.jump(min(due_ms.values()) - rig.now_ms - LEAD_MS)
        async with asyncio.timeout(len(due_ms) * APART_MS / 1000 + PATIENCE_S):
            while len(late_ms) < len(due_ms):
                write = await writes.get_message(ignore_subscribe_messages=True, timeout=None)
                name = write["channel"].decode().removeprefix(CHANNEL) if write else ""
                if name in due_ms:
                    late_ms.setdefault(name, rig.now_ms - due_ms[name])
    return list(late_ms.values())
