"""The lease that lets one replica poll."""

import secrets

from redis.asyncio import Redis

from tgbot.store.scripts import source

LEASE_MS = 6000


class PollerLease:
    def __init__(self, redis: Redis) -> None:
        self._lease = redis.register_script(source("lease"))
        self._holder = secrets.token_hex(6)

    async def hold(self) -> bool:
        """Take or renew it. False while another replica has it."""
        return bool(await self._lease(args=[self._holder, LEASE_MS]))

    async def release(self) -> None:
        await self._lease(args=[self._holder, 0])
