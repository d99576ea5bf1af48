"""Connections to Redis."""

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tgbot.errors import SetupError

UNREACHABLE = "Redis cannot be reached. Start it, or correct REDIS_URL."


def connect(url: str) -> Redis:
    """One retry replaces a connection that a restart of Redis broke. Every script bears it."""
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=64,
        timeout=10,
        socket_timeout=None,
        socket_connect_timeout=5,
        protocol=2,
        retry=Retry(NoBackoff(), 1),
    )
    return Redis.from_pool(pool)


async def require_reachable(redis: Redis) -> None:
    try:
        await redis.ping()
    except (RedisError, OSError):
        raise SetupError(UNREACHABLE) from None
