"""Connections to Redis."""

import socket
from typing import Any

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tgbot.errors import SetupError

UNREACHABLE = "Redis cannot be reached. Start it, or correct REDIS_URL."


def socket_options(url: str) -> dict[str, Any]:
    """Notice within seconds a host that vanished. A read time-out would also hit idle waiting."""
    if url.startswith("unix://"):
        return {"socket_connect_timeout": 5}
    wanted = {"TCP_KEEPIDLE": 5, "TCP_KEEPINTVL": 2, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 15_000}
    options = {getattr(socket, name): n for name, n in wanted.items() if hasattr(socket, name)}
    return {
        "socket_connect_timeout": 5,
        "socket_keepalive": True,
        "socket_keepalive_options": options,
    }


def connect(url: str) -> Redis:
    """One retry replaces a connection that a restart of Redis broke. Every script bears it."""
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=64,
        timeout=10,
        socket_timeout=None,
        protocol=2,
        retry=Retry(NoBackoff(), 1),
        **socket_options(url),
    )
    return Redis.from_pool(pool)


async def require_reachable(redis: Redis) -> None:
    try:
        await redis.ping()
    except (RedisError, OSError):
        raise SetupError(UNREACHABLE) from None
