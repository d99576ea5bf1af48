"""A plain connection to Redis, for the operator's commands and for checking that it is up."""

from collections.abc import Iterator
from contextlib import contextmanager

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tgbot.errors import SetupError

PING_TIMEOUT_S = 2


@contextmanager
def connect(url: str, timeout_s: float = PING_TIMEOUT_S) -> Iterator[redis.Redis]:
    """A client that tries each command once. Any fault of Redis's becomes a `SetupError`."""
    try:
        with open_client(url, timeout_s) as client:
            yield client
    except redis.AuthenticationError:
        raise SetupError("Redis refused the password. Check the one in REDIS_URL.") from None
    except redis.BusyLoadingError:
        raise SetupError("Redis is still loading its data. Try again in a moment.") from None
    except (redis.ConnectionError, redis.TimeoutError) as error:
        reason = str(error).rstrip(".")
        raise SetupError(
            f"Redis does not answer ({reason}). Start it, or check REDIS_URL."
        ) from None
    except redis.RedisError as error:
        raise SetupError(f"Redis refused a command: {error}") from None


def require_answer(url: str) -> None:
    with connect(url) as client:
        client.ping()


def answers(url: str) -> bool:
    try:
        require_answer(url)
    except SetupError:
        return False
    return True


def open_client(url: str, timeout_s: float = PING_TIMEOUT_S) -> redis.Redis:
    """As `connect`, but with Redis's own exceptions."""
    try:
        return redis.Redis.from_url(
            url,
            socket_connect_timeout=PING_TIMEOUT_S,
            socket_timeout=timeout_s,
            retry=Retry(NoBackoff(), 0),
            single_connection_client=True,
        )
    except (ValueError, TypeError):
        raise SetupError("REDIS_URL has a wrong option after its `?`. Mend or remove it.") from None
