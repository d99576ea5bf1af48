"""The product as real processes, around a local Telegram that runs in the test."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from redis import RedisError

from tests.support.friends import Friends
from tests.support.processes import descendants, parents
from tests.support.refereed import Refereed, fallible, final_scores
from tests.support.stack import TOKEN, Stack
from tgbot.launcher.child import environment_without_settings
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.playground.telegram import LocalTelegram
from tgbot.store import keys
from tgbot.store.clock import Clock
from tgbot.store.connection import connect

PATIENCE_S = 90


async def eventually(condition):
    """Leaves the event loop free for the local Telegram."""
    async with asyncio.timeout(PATIENCE_S):
        while not await asyncio.to_thread(condition):
            await asyncio.sleep(0.05)


class Site(Stack):
    """A stack whose bot and worker are commands, run in a folder outside the checkout."""

    def __init__(self, redis_url, client, telegram, folder):
        super().__init__(redis_url, client, telegram, polling=False, tuning=None, has_worker=True)
        self.folder, self.log_path, self.processes = folder, folder / "log", []
        self.env = environment_without_settings() | {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": telegram.url,
            "WEBHOOK_URL": self.settings.webhook_url,
            "HOST": "127.0.0.1",
            "PORT": str(self.settings.port),
            "DATA_DIR": str(folder / "data"),
        }
        self.env.pop("PYTHONPATH", None)

    @property
    def log(self):
        return self.log_path.read_text()

    def run(self, *command, **env):
        with self.log_path.open("ab") as log:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.env | env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    async def start(self, command="yesnope", **env):
        """Returns once both the bot and the worker have said that they are up."""
        self.log_path.touch()
        before, process = self.log.count(" is up"), self.run(command, **env)

        def is_up():
            assert process.poll() is None, self.log
            return self.log.count(" is up") >= before + 2

        await eventually(is_up)
        return process

    async def exit_code(self, process):
        return await asyncio.to_thread(process.wait, PATIENCE_S)

    def pids(self):
        running = [process.pid for process in self.processes if process.poll() is None]
        return [*running, *(child for pid in running for child in descendants(pid))]

    async def kill(self, pids):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for process in self.processes:
            if process.pid in pids:
                process.wait()
        await eventually(lambda: not set(pids) & parents().keys())

    async def jump(self, ms, *, outage=False):
        await super().jump(ms, outage=outage)
        await self.redis.publish(keys.KICK, "")

    async def new_game(self, players=3):
        return await Refereed.start(await Friends.gather(self, players), "Short", choose=fallible())

    async def finish(self, game):
        """Play on to the right result, with nothing refused and nothing leaked to the log."""
        assert final_scores(await game.play_to_end()) == game.brains()
        assert game.turn == 2 and any(game.brains().values())
        # After a kill nobody knows what the last edit did, so it is made again.
        assert all("not modified" in str(call.error) for call in self.telegram.refused)
        self.assert_log_is_clean()

    def assert_log_is_clean(self):
        assert "Traceback" not in self.log, self.log
        assert TOKEN.partition(":")[2] not in self.log
        assert self.settings.secret not in self.log


@asynccontextmanager
async def open_site(folder, redis_url=None):
    """By default its Redis is the private one that `yesnope` starts."""
    redis_url = redis_url or PrivateRedis(folder / "data").url
    async with connect(redis_url) as client:
        clock, skew_ms = Clock(client), 0

        async def now_ms():
            # Telegram's time goes on while Redis is down.
            nonlocal skew_ms
            with suppress(RedisError, OSError):
                skew_ms = await clock.skew_ms()
            return int(time.time() * 1000) + skew_ms

        async with LocalTelegram(TOKEN, now_ms, patience_s=PATIENCE_S).serve() as telegram:
            site = Site(redis_url, client, telegram, folder)
            try:
                yield site
            finally:
                await site.kill(site.pids())
