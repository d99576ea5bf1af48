"""The playground's process, which `yesnope playground` starts beside the bot and the worker."""

import asyncio
import os
import re
import signal
import sys
from functools import partial

from redis.asyncio import Redis

from tgbot.playground.page import playground
from tgbot.playground.party import Party
from tgbot.playground.telegram import LocalTelegram
from tgbot.service.people.profile import Profile
from tgbot.store import keys
from tgbot.store.clock import Clock
from tgbot.store.unit import decode


async def serve(host: str, port: int, token: str, redis_url: str, slowness: float) -> None:
    stop = asyncio.Event()
    for stopping in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    async with Redis.from_url(redis_url) as redis:
        clock = Clock(redis)
        telegram, zone_of = LocalTelegram(token, clock.now_ms), partial(_zone_of, redis)
        party = Party(telegram, clock, slowness=slowness, zone_of=zone_of)
        async with playground(party, host, port):
            await stop.wait()


async def _zone_of(redis: Redis, user_id: int) -> str | None:
    name = f"{Profile.kind}:{user_id}"
    profile = decode(Profile, name, await redis.hmget(keys.DOC + name, ["v", "f", "d"]))
    return profile.hours.zone if profile else None


def _slowness() -> float:
    wanted = os.environ.get("PLAYGROUND_SLOWNESS") or "1"
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", wanted):
        return float(wanted)
    print("PLAYGROUND_SLOWNESS must be a number such as 0.5, so 1 is used.", file=sys.stderr)
    return 1


def main() -> None:
    host = os.environ.get("PLAYGROUND_HOST") or "127.0.0.1"
    try:
        port = int(os.environ["PLAYGROUND_PORT"])
        token, redis_url = os.environ["TELEGRAM_BOT_TOKEN"], os.environ["REDIS_URL"]
    except (KeyError, ValueError):
        sys.exit("This is only one part of the playground. Run `yesnope playground`.")
    try:
        asyncio.run(serve(host, port, token, redis_url, _slowness()))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        print(
            f"The playground cannot listen on port {port}: {reason}. Try another --port.",
            file=sys.stderr,
        )
        sys.exit(os.EX_CONFIG)


if __name__ == "__main__":
    main()
