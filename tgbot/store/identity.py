"""Which Telegram bot serves this data. A host may change to another bot's token."""

from redis.asyncio import Redis

from tgbot.store import keys


async def adopt(redis: Redis, bot_id: int) -> None:
    """Message ids are each bot's own, so another bot's would name the wrong messages."""
    if await redis.hget(keys.BOT, "id") not in (None, b"%d" % bot_id):
        for prefix in (keys.GIVEN, keys.SENT, keys.PAST):
            cursor = None
            while cursor != 0:
                cursor, found = await redis.scan(cursor or 0, f"{prefix}*", 1000)
                if found:
                    await redis.unlink(*found)
    await redis.hset(keys.BOT, "id", bot_id)
