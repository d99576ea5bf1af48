"""An evening of games on a cluster, in waves: everybody moves at once, and the referee looks."""

import asyncio
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle
from pathlib import Path
from random import Random

from redis import RedisError

from tests.support.faults.cluster import PATIENCE_S, Cluster
from tests.support.faults.front import Front
from tests.support.faults.journal import Journal
from tests.support.faults.pacemaker import Pacemaker
from tests.support.faults.referee import Referee
from tests.support.faults.table import LENGTHS, Table
from tests.support.stack import START_MS, TOKEN
from tgbot.playground.telegram import LocalTelegram
from tgbot.store.connection import connect

TICK_S = 0.01
# A short game takes a few dozen. This many without an end mean that it has none.
MOST_CALM_WAVES = 400


class Evening:
    def __init__(self, chance, cluster, journal, front, telegram, pacemaker):
        self.chance, self.cluster, self.journal = chance, cluster, journal
        self.front, self.telegram, self.pacemaker = front, telegram, pacemaker
        self.referee = Referee(journal, front, telegram)
        self.tables = []
        self.fault_for = lambda call: None
        self._games = cycle(LENGTHS)
        self._is_at_rest = False
        telegram.faults.on_call = self._on_call

    @property
    def playing(self):
        return [table for table in self.tables if table.group.id not in self.referee.ended]

    async def play_while(self, going_on, groups, most_players):
        """Keep so many groups at play, with a new one for each that finishes."""
        while going_on():
            for _ in range(groups - len(self.playing)):
                players = self.chance.randint(3, most_players)
                table = Table(
                    self.telegram, next(self._games), players, Random(self.chance.random())
                )
                self.tables.append(table)
                await table.open()
            await self._wave()

    async def play_out(self):
        for _ in range(MOST_CALM_WAVES):
            if not self.playing:
                break
            await self._wave()
        stuck = [self.referee.positions.get(table.group.id) for table in self.playing]
        assert not stuck, f"These games do not end: {stuck}"
        await self._wait(self._all_is_delivered, "the last posts are delivered")
        self.referee.review()
        self.referee.require_results()
        for game in LENGTHS:
            assert self.referee.counts[f"{game} moves"], f"Nobody moved in {game}"
        assert self.referee.secrecy.checked, "No pair, card or answer was recognised"
        assert not [call for call in self.telegram.refused if _is_malformed(call)]

    def figures(self):
        return {
            "games": len(self.tables),
            "updates acknowledged": len(self.front.acknowledged),
            **self.referee.counts,
            "secrets checked": self.referee.secrecy.checked,
        }

    def _on_call(self, call):
        self.referee.witness(call)
        return self.fault_for(call)

    async def _wave(self):
        chance, positions = self.chance, self.referee.positions
        seated = [(t, positions[t.group.id]) for t in self.playing if t.group.id in positions]
        deeds = [deed for table, position in seated for deed in table.deeds(position)]
        is_at_rest, self._is_at_rest = self._is_at_rest, False
        if deeds:
            deeds += [deed for table, position in seated for deed in table.stray_tap(position)]
            chance.shuffle(deeds)
            # Time passes first, so that timers fall due among the moves.
            with suppress(RedisError, OSError):
                await self.pacemaker.jump(chance.randrange(3000))
            for deed in deeds:
                await deed.do()
        elif is_at_rest and len(seated) == len(self.playing):
            await self._wait(self._game_has_moved_on, "a timer or a post moves on", timers=True)
        await self._wait(self._updates_are_in, "every update is acknowledged")
        # Otherwise the next moves overtake the posts that these have caused.
        if not deeds or chance.random() < 0.6:
            await self._wait(self._prompts_are_out, "every private post is delivered")
            self.referee.require_prompts()
            self._is_at_rest = True
        else:
            self.referee.review()

    async def _wait(self, is_done, what, *, timers=False):
        give_up_s = time.monotonic() + PATIENCE_S
        while True:
            with suppress(RedisError, OSError):
                if await is_done():
                    return
                await self.pacemaker.skip_waiting(timers=timers)
            assert time.monotonic() < give_up_s, f"Waited in vain until {what}"
            await asyncio.sleep(TICK_S)

    async def _game_has_moved_on(self):
        positions = self.referee.positions
        return self.referee.review() or any(
            table.sees_its_lobby(positions[table.group.id])
            for table in self.playing
            if table.group.id in positions
        )

    async def _updates_are_in(self):
        if self.telegram.undelivered or self.front.is_busy:
            return False
        self.front.retry_is_due = False
        return True

    async def _prompts_are_out(self):
        """A group's posts may wait a minute for their budget, and play does not wait for them."""
        self.referee.review()
        waiting = [box for box in await self.pacemaker.boxes() if box.startswith("u")]
        return not waiting and not self.referee.review()

    async def _all_is_delivered(self):
        return not await self.pacemaker.boxes()


def _is_malformed(call):
    """An edit or a deletion can be repeated, and a toast can come late or twice."""
    excused = ("not modified", "to delete not found", "to edit not found", "query is too old")
    excused += ("Too Many Requests",)
    return not any(words in call.error.description for words in excused)


@asynccontextmanager
async def evening_of(seed, folder, bot, worker, *, appendfsync):
    """The folder keeps each process's log and Redis's file. Any failure names it, and the seed."""
    chance = Random(seed)
    try:
        async with AsyncExitStack() as exits:
            # The path of a socket must be short.
            socket = Path(exits.enter_context(tempfile.TemporaryDirectory()), "redis.sock")
            cluster = Cluster(folder, socket, appendfsync=appendfsync)
            exits.callback(cluster.stop)
            await cluster.start_redis()
            front = Front(cluster.ports, Random(chance.random()))
            webhook_url = await exits.enter_async_context(front.serve())
            redis = await exits.enter_async_context(connect(cluster.redis_url))
            pacemaker = Pacemaker(redis, front)
            await pacemaker.jump_to(START_MS)
            telegram = LocalTelegram(TOKEN, pacemaker.clock.now_ms)
            await exits.enter_async_context(telegram.serve())
            await cluster.start_product(bot, worker, telegram.url, webhook_url)
            yield Evening(chance, cluster, Journal(folder), front, telegram, pacemaker)
    except Exception as error:
        error.add_note(f"Run this again with SEED={seed}. The logs are in {folder}.")
        raise
