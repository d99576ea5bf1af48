"""Starts the processes under test, and reads the CPU time that they have used."""

import asyncio
import socket
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import psutil

from tgbot.launcher.child import Child, environment_without_settings
from tgbot.playground.telegram import LocalTelegram

TOKEN = "424242:only-the-local-telegram-knows-this"
PATIENCE_S = 120

# What each process has in its command line.
ROLES = {
    "bench.product": "bot",
    "bench.baseline_bot": "baseline",
    "workers": "worker",
    "redis-server": "Redis",
    "valkey-server": "Redis",
}


@contextmanager
def running(module: Sequence[str], folder: Path, **settings: str) -> Iterator[Child]:
    """In a folder of its own it finds no `.env`, and with no proxy it stays on loopback."""
    inherited = environment_without_settings().items()
    environment = {name: value for name, value in inherited if "proxy" not in name.lower()}
    environment |= settings | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    child = Child(module[0], [sys.executable, "-m", *module], environment, folder)
    child.start()
    try:
        yield child
    finally:
        # It talks to the local Telegram as it stops, which cannot answer while this waits.
        child.stop(grace_s=0)


@asynccontextmanager
async def running_bot(
    module: Sequence[str],
    folder: Path,
    telegram: LocalTelegram,
    page: bool = False,
    **settings: str,
) -> AsyncIterator[str]:
    """Entered, with the bot's address, once it has registered its webhook."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    settings |= {
        "TELEGRAM_BOT_TOKEN": TOKEN,
        "TELEGRAM_API_URL": telegram.url,
        "WEBHOOK_URL": f"{url}/telegram",
        "APP_URL": f"{url}/sprint" if page else "",
        "HOST": "127.0.0.1",
        "PORT": str(port),
    }
    with running(module, folder, **settings) as child:
        async with asyncio.timeout(PATIENCE_S):
            while not telegram.webhook_url:
                if child.exit_code is not None:
                    raise RuntimeError(f"{child.name} did not start.")
                await asyncio.sleep(0.05)
        yield url


def children() -> Iterator[tuple[str, psutil.Process]]:
    for process in psutil.Process().children():
        for word in " ".join(process.cmdline()).split():
            if role := ROLES.get(Path(word).name):
                yield role, process
                break


def cpu_us() -> Counter[str]:
    """By role. `Telegram` is this process, which also makes the load."""
    used = Counter({"Telegram": time.process_time_ns() // 1000})
    for role, process in children():
        times = process.cpu_times()
        used[role] += round((times.user + times.system) * 1e6)
    return used
