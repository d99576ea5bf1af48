"""What the bot has put on its own profile, by which that is told from what its owner put there."""

from redis.asyncio import Redis

from tgbot.store import keys


class Presented:
    def __init__(self, redis: Redis, bot_id: int) -> None:
        self._redis = redis
        self._key = f"{keys.PRESENTED}{bot_id}"

    async def has(self, item: str) -> bool:
        return bool(await self._redis.sismember(self._key, item))

    async def add(self, item: str) -> None:
        await self._redis.sadd(self._key, item)
