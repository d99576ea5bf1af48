"""One Redis, two bots and two workers, each a real process that can be killed and started again."""

import asyncio
import os
import resource
import subprocess
import sys
from pathlib import Path
from shutil import which

from tests.support.processes import free_port
from tests.support.stack import TOKEN

ROOT = Path(__file__).parents[3]
PATIENCE_S = 180


async def until(condition, what):
    try:
        async with asyncio.timeout(PATIENCE_S):
            while not condition():
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"Waited in vain until {what}") from None


class Process:
    def __init__(self, log, command, greeting, env):
        """It is up once it has logged its `greeting`."""
        self.log = log
        self.largest_file_bytes = None
        self._command, self._greeting, self._env = command, greeting, env
        self._running = None
        self._logged_before = 0

    @property
    def has_exited(self):
        return self._running is not None and self._running.poll() is not None

    @property
    def is_up(self):
        if self._running is None or self.has_exited:
            return False
        return self._greeting in self.log.read_bytes()[self._logged_before :].lower()

    def start(self):
        with self.log.open("ab") as output:
            self._logged_before = output.tell()
            self._running = subprocess.Popen(
                self._command,
                cwd=self.log.parent,  # away from any .env
                env={"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)} | self._env,
                stdout=output,
                stderr=output,
                preexec_fn=self._limit_files if self.largest_file_bytes else None,
                # Python ignores SIGXFSZ. So a write past the limit fails, as on a full disk.
                restore_signals=False,
            )

    def kill(self):
        if self._running:
            self._running.kill()
            self._running.wait()

    def _limit_files(self):
        resource.setrlimit(resource.RLIMIT_FSIZE, (self.largest_file_bytes,) * 2)


class Cluster:
    def __init__(self, folder, socket, *, appendfsync):
        self.redis_url = f"unix://{socket}"
        self.ports = [free_port(), free_port()]
        self.bots, self.workers = [], []
        self._folder = folder
        command = [which("redis-server") or which("valkey-server")]
        command += ["--port", "0", "--unixsocket", str(socket), "--dir", str(folder), "--save", ""]
        command += ["--appendonly", "yes", "--appendfsync", appendfsync]
        # The append-only file is the referee's record, so it must keep the whole history.
        command += ["--auto-aof-rewrite-percentage", "0"]
        self.redis = Process(folder / "redis.log", command, b"ready to accept", {})

    @property
    def processes(self):
        return [self.redis, *self.bots, *self.workers]

    async def start_redis(self):
        self.redis.start()
        await until(lambda: self.redis.is_up, "Redis is up")

    async def start_product(self, bot, worker, telegram_url, webhook_url, **settings):
        """`bot` and `worker` are the arguments to Python that run one."""
        env = {"REDIS_URL": self.redis_url, "TELEGRAM_API_URL": telegram_url} | settings
        for number, port in enumerate(self.ports):
            own = {"TELEGRAM_BOT_TOKEN": TOKEN, "WEBHOOK_URL": webhook_url, "PORT": str(port)}
            self.bots.append(self._python(f"bot{number}", bot, env | own))
            self.workers.append(self._python(f"worker{number}", worker, env))
        await until(
            lambda: all(p.is_up or p.has_exited for p in self.processes), "all have started"
        )
        for process in self.processes:
            assert process.is_up, process.log.read_text()

    async def until_up(self):
        await until(lambda: all(each.is_up for each in self.processes), "every process is up")

    async def supervise(self):
        """Start whatever has exited, as Compose does."""
        while True:
            for process in self.processes:
                if process.has_exited:
                    process.start()
            await asyncio.sleep(0.2)

    def stop(self):
        for process in self.processes:
            process.kill()

    def _python(self, name, arguments, env):
        process = Process(self._folder / f"{name}.log", [sys.executable, *arguments], b"is up", env)
        process.start()
        return process
