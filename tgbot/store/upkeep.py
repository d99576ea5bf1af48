"""What the process that makes the daily backups leaves in Redis, for any bot to read."""

import msgspec
import redis
from redis.asyncio import Redis

from tgbot.store import keys

# A reading that nobody renews is no longer true.
FREE_DISK_KEPT_S = 3600


class LastBackup(msgspec.Struct, frozen=True):
    """The latest try at a daily backup. Times are the system's, without the playground's skew."""

    at_ms: int
    fault: str | None = None
    """None if it succeeded. Else a line of English that says what to do, and may name a path."""


async def read_last_backup(client: Redis) -> LastBackup | None:
    """None if none has been tried, or they are switched off."""
    return _last_backup(await client.get(keys.LAST_BACKUP))


async def read_free_disk(client: Redis) -> float | None:
    """From 0 to 1, on the data's disk or the backups', whichever has less. None if unknown."""
    stored = await client.get(keys.FREE_DISK)
    return float(stored) if stored else None


def record_backup(client: redis.Redis, backup: LastBackup | None) -> None:
    if backup:
        client.set(keys.LAST_BACKUP, msgspec.json.encode(backup))
    else:
        client.delete(keys.LAST_BACKUP)


def record_free_disk(client: redis.Redis, share: float) -> None:
    client.set(keys.FREE_DISK, f"{share:.4f}", ex=FREE_DISK_KEPT_S)


def _last_backup(stored: bytes | str | None) -> LastBackup | None:
    return msgspec.json.decode(stored, type=LastBackup) if stored else None
