"""One game played alone and again before a crowd: what the crowd costs its players."""

import asyncio
import time
from dataclasses import dataclass, field
from random import Random
from statistics import median

from bench.plan import Plan
from bench.report import section, table, target
from bench.rig import Rig, running_rig
from bench.table import Table, timed_tap
from bench.taps import quieten, spread
from engine.pacing import MINUTE_MS
from tgbot.playground.telegram import Message, Person

PLAYERS = 4
MOST_SLOWDOWN = 1.2
# The mean time between two timed taps of a player.
PAUSE_S = 0.1


@dataclass
class Game:
    """What was measured in one game."""

    words: int = 0
    calls: int = 0
    players_ms: list[float] = field(default_factory=list)
    onlookers_ms: list[float] = field(default_factory=list)


async def onlookers(plan: Plan) -> str:
    size, window_s = plan.onlookers, plan.guessing_s
    alone = await _play(plan, 0, window_s)
    watched = await _play(plan, size, window_s)
    rushed = await _play(plan, size, 0)

    def row(crowd: str, game: Game) -> tuple[object, ...]:
        theirs = f"{median(game.onlookers_ms):.2f}" if game.onlookers_ms else ""
        return crowd, game.calls, len(game.players_ms), *spread(tuple(game.players_ms)), theirs

    ratio = median(watched.players_ms) / median(alone.players_ms)
    columns = (
        *("Crowd", "Bot API calls", "Players' timed taps", "Median, ms", "p95, ms", "p99, ms"),
        "Onlookers' median, ms",
    )
    rows = (
        row("None", alone),
        row(f"{size}, within {window_s:g} s of each word", watched),
        row(f"{size}, all at once", rushed),
    )
    more_calls = watched.calls - alone.calls
    verdicts = (
        ("More Bot API calls", more_calls, target("none", more_calls <= 0)),
        (
            "Players' median tap to toast, to that with no crowd",
            f"{ratio:.2f}",
            target(f"at most {MOST_SLOWDOWN}", ratio <= MOST_SLOWDOWN),
        ),
    )
    return section(
        "The crowd",
        table(columns, rows),
        table((f"With the crowd spread over {window_s:g} s", "Result", "Target"), verdicts),
        f"Each row is the same deal of a short game for {PLAYERS}, with {alone.words} words. Every "
        "onlooker guesses at random on every word. Meanwhile a voter taps an object on that "
        "word's post and takes it back, again and again: those stored moves are the timed taps. "
        "Toasts go back in the webhook's answer, and are no calls.",
    )


async def _play(plan: Plan, size: int, window_s: float) -> Game:
    game, seen = Game(), list[Message]()
    async with running_rig(plan.disk, same_deal=True) as rig:
        playing = await Table.open(rig, "yesss", PLAYERS, Random(1), short=True)
        crowd = [rig.telegram.user(f"Onlooker {number}") for number in range(size)]
        playing.group.members.update(dict.fromkeys(crowd, "member"))
        _take_calls(rig)
        async for _ in playing.play_out(rig):
            for post in [m for m in playing.group.messages if _has_ruler(m) and m not in seen]:
                seen.append(post)
                quieten()
                await _guess_on(post, playing.people, crowd, window_s, game)
            # Every edit that waits to be merged goes out, however long the guessing took.
            await rig.jump(MINUTE_MS)
            await rig.settle()
            game.calls += _take_calls(rig)
        game.words = len(seen)
        if crowd and not all(f" of {size} found it" in post.text for post in seen):
            raise RuntimeError("A reveal did not count the whole crowd.")
    return game


async def _guess_on(
    post: Message, players: list[Person], crowd: list[Person], window_s: float, game: Game
) -> None:
    chance, ruler = Random(post.id), post.buttons[:7]
    voter = await _a_voter(post, players)
    until_s = time.monotonic() + window_s

    async def guess(person: Person) -> None:
        await asyncio.sleep(chance.uniform(0, window_s))
        toast = ""
        # A pair that is already revealed is refused, so a guess can take more than two taps.
        while "secret guess" not in toast:
            toast_s, toast = await timed_tap(person, post, chance.choice(ruler))
            game.onlookers_ms.append(toast_s * 1000)
            if "Too late" in toast:
                raise RuntimeError("A word was revealed before the crowd had guessed.")

    async with asyncio.TaskGroup() as group:
        guesses = [group.create_task(guess(person)) for person in crowd]
        while time.monotonic() < until_s or not all(task.done() for task in guesses):
            for expected in ("Tap the second", "taken back"):
                await asyncio.sleep(chance.uniform(0, 2 * PAUSE_S))
                toast_s, toast = await timed_tap(voter, post, ruler[0])
                if expected not in toast:
                    raise RuntimeError(f"A voter was told: {toast}")
                game.players_ms.append(toast_s * 1000)


async def _a_voter(post: Message, players: list[Person]) -> Person:
    for person in players:
        toasts = [(await timed_tap(person, post, post.buttons[0]))[1] for _ in range(2)]
        if "taken back" in toasts[1]:
            return person
    raise RuntimeError("A word has no voter.")


def _has_ruler(message: Message) -> bool:
    return any((button.callback_data or "").startswith("w:") for button in message.buttons)


def _take_calls(rig: Rig) -> int:
    calls = sum(not call.in_webhook_reply for call in rig.telegram.calls)
    rig.take_posts()
    return calls
