"""`yesnope doctor`: looks at each part of a set-up, changes nothing, and says how to mend it."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, cast
from urllib.parse import urlsplit

from redis import Redis, RedisError, ResponseError
from telegram import WebhookInfo
from telegram.error import InvalidToken, TelegramError

from tgbot.errors import SetupError
from tgbot.launcher.connection import connect
from tgbot.launcher.private_redis import running_redis_url
from tgbot.miniapp.checkup import find_page_fault
from tgbot.outbound.client import open_client
from tgbot.outbound.registration import ALLOWED_UPDATES, WRONG_TOKEN
from tgbot.proxy import proxy_for_telegram
from tgbot.service.owners.watch import LEAST_FREE_DISK, OLDEST_BACKUP_H, OLDEST_POST_MS
from tgbot.service.people.profile import Profile
from tgbot.settings import Settings
from tgbot.store import connection, keys
from tgbot.store.formats import NewerFormat
from tgbot.store.health import Health, read_health
from tgbot.store.unit import Corrupt, Row, decode
from tgbot.store.upkeep import LastBackup, read_free_disk, read_last_backup
from tgbot.store.wakeups import Wakeups

TIMEOUT_S = 10
OLDEST_REDIS = (6, 2)
# More than Telegram hands over at once, to a webhook or a poll.
MOST_WAITING_UPDATES = 100

log = logging.getLogger("yesnope")


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"  # games go on, but somebody should look
    FAULT = "FAULT"


@dataclass(frozen=True, slots=True)
class Finding:
    level: Level
    part: str
    text: str

    def __str__(self) -> str:
        return f"{self.level:<8} {self.part:<12} {self.text}"


async def examine(settings: Settings) -> list[Finding]:
    """A fault in one part hides only the parts that cannot be seen without it."""
    return [*await _telegram(settings), *await _page(settings), *await _data(settings)]


def warn_at_start(settings: Settings) -> None:
    """Log what lets a bot start, and would later lose its games or keep its updates away."""
    assert settings.redis_url
    with suppress(SetupError), connect(settings.redis_url) as redis:
        for finding in _server(redis):
            if finding.level is not Level.OK:
                log.warning("%s: %s", finding.part, finding.text)
    if {"port", "host"} & settings.model_fields_set == {"port"}:
        log.warning(
            "PORT is set and HOST is not, so only this machine can reach the bot. On a PaaS, set "
            "HOST=0.0.0.0. If it is meant so, set HOST=127.0.0.1."
        )


def reason_of(error: TelegramError, settings: Settings) -> str:
    """A proxy's error page may quote the address, and the token is a part of that."""
    return error.message.replace(settings.token.partition(":")[2], "[hidden]")[:120]


async def _telegram(settings: Settings) -> list[Finding]:
    try:
        proxy_for_telegram(settings)
    except SetupError as error:
        return [Finding(Level.FAULT, "Proxy", str(error))]
    try:
        async with open_client(settings, TIMEOUT_S) as bot:
            me, webhook = await bot.get_me(), await bot.get_webhook_info()
    except SetupError as error:
        return [Finding(Level.FAULT, "Token", str(error))]
    except InvalidToken:
        return [Finding(Level.FAULT, "Token", WRONG_TOKEN)]
    except TelegramError as error:
        reason = reason_of(error, settings)
        text = f"No answer ({reason}). Check this machine's network, and TELEGRAM_API_URL."
        return [Finding(Level.FAULT, "Telegram", text)]
    level, text = _webhook(settings.webhook_url, webhook)
    return [
        Finding(Level.OK, "Token", f"Telegram knows it as @{me.username}."),
        Finding(level, "Webhook", text),
    ]


def _webhook(wanted: str | None, info: WebhookInfo) -> tuple[Level, str]:
    waiting = info.pending_update_count
    if info.url and info.url != wanted:
        # Only the host, since other bot programs put the token into the path.
        return Level.FAULT, (
            f"Telegram sends updates to an address at {urlsplit(info.url).hostname} that is not "
            "WEBHOOK_URL. Stop any other program that has this token, then restart the bot."
        )
    if wanted and not info.url:
        return Level.FAULT, (
            "Telegram has none. Stop any program that polls with this token, then start or "
            "restart the bot, which registers WEBHOOK_URL."
        )
    if wanted and set(ALLOWED_UPDATES) - set(info.allowed_updates or ALLOWED_UPDATES):
        return Level.FAULT, "Telegram holds back some kinds of update. Restart the bot."
    # Telegram goes on reporting its last error long after deliveries have begun to succeed.
    if info.last_error_message and waiting:
        return Level.FAULT, (
            f"Telegram cannot deliver ({info.last_error_message}); updates waiting: {waiting}. "
            "Check that the bot runs, and that WEBHOOK_URL leads to its HOST and PORT."
        )
    if waiting > MOST_WAITING_UPDATES:
        return Level.FAULT, f"Updates waiting at Telegram: {waiting}. See the bot's log."
    return Level.OK, "Registered at WEBHOOK_URL." if wanted else "None, so the bot polls."


async def _page(settings: Settings) -> list[Finding]:
    if settings.page_url is None:
        return []
    if fault := await find_page_fault(settings.page_url, TIMEOUT_S):
        return [Finding(Level.FAULT, "Page", fault)]
    return [Finding(Level.OK, "Page", f"It is at {settings.page_url}, and can connect.")]


async def _data(settings: Settings) -> list[Finding]:
    findings: list[Finding] = []
    try:
        url = running_redis_url(settings)
        with connect(url, TIMEOUT_S) as redis:
            findings += _server(redis)
            if settings.serves_real_telegram and int(cast(bytes, redis.get(keys.SKEW)) or 0):
                text = "It holds a playground's or a test's data. Set another REDIS_URL."
                findings.append(Finding(Level.FAULT, "Redis", text))
            health, upkeep = await _read_state(url)
            findings += [*_processes(health, redis), *_backlog(health, redis), *upkeep]
            findings += _owners(settings.owner_ids, redis)
    except SetupError as error:
        findings.append(Finding(Level.FAULT, "Redis", str(error)))
    return findings


async def _read_state(url: str) -> tuple[Health, list[Finding]]:
    try:
        async with asyncio.timeout(TIMEOUT_S), connection.connect(url) as redis:
            upkeep = _upkeep(await read_last_backup(redis), await read_free_disk(redis))
            return await read_health(redis), list(upkeep)
    except (RedisError, OSError) as error:
        raise SetupError(f"It does not run the bot's scripts ({error}). See its log.") from None


def _server(redis: Redis) -> Iterator[Finding]:
    try:
        # Read whole first, so that a server that leaves out a figure gets one line.
        yield from list(_judge_server(redis.info(), _appendfsync(redis)))
    except (ResponseError, KeyError):
        text = (
            "It hides its settings. Check that it has `appendonly yes`, `appendfsync always` and "
            "`maxmemory-policy noeviction`."
        )
        yield Finding(Level.WARNING, "Redis", text)


def _judge_server(info: dict[str, Any], fsync: str | None) -> Iterator[Finding]:
    version = str(info["redis_version"])
    if tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
        yield Finding(Level.FAULT, "Redis", f"Version {version} is too old. Install 6.2 or later.")
    elif info.get("cluster_enabled") or info["role"] != "master":
        text = "It is a replica or part of a cluster. Set REDIS_URL to a single primary."
        yield Finding(Level.FAULT, "Redis", text)
    else:
        yield Finding(Level.OK, "Redis", f"Version {version}, using {info['used_memory_human']}.")

    written = info["aof_last_write_status"] == "ok"
    level, text = _persistence(bool(info["aof_enabled"]), written, fsync)
    yield Finding(level, "Persistence", text)

    if (policy := info["maxmemory_policy"]) != "noeviction":
        text = f"With {policy}, Redis can drop games. Set `maxmemory-policy noeviction`."
        yield Finding(Level.FAULT, "Eviction", text)
    elif 0 < info["maxmemory"] <= info["used_memory"]:
        text = "Redis is full, and takes no moves. Raise its `maxmemory`."
        yield Finding(Level.FAULT, "Eviction", text)
    else:
        yield Finding(Level.OK, "Eviction", "Redis drops nothing to make room.")


def _appendfsync(redis: Redis) -> str | None:
    """None where CONFIG is forbidden, as it is on most hosted servers."""
    try:
        return str(redis.config_get("appendfsync")["appendfsync"])
    except (ResponseError, KeyError):
        return None


def _persistence(appends: bool, written: bool, fsync: str | None) -> tuple[Level, str]:
    if not appends:
        return Level.FAULT, "A restart loses moves. Set `appendonly yes` and `appendfsync always`."
    if not written:
        return Level.FAULT, "Redis cannot write its append-only file. Make room on its disk."
    if fsync is None:
        return Level.WARNING, "Redis hides its settings. Check that it has `appendfsync always`."
    if fsync != "always":
        return Level.FAULT, "A power cut can lose confirmed moves. Set `appendfsync always`."
    return Level.OK, "Each move is on disk before it is confirmed."


def _processes(health: Health, redis: Redis) -> Iterator[Finding]:
    if health.bot_is_up:
        yield Finding(Level.OK, "Bot", "Running.")
    else:
        text = "None runs on this Redis, so games stand still. Start `yesnope` or `yesnope bot`."
        yield Finding(Level.FAULT, "Bot", text)
    if Wakeups(redis).clock_is_ticking():
        yield Finding(Level.OK, "Worker", "Running.")
    else:
        text = "None runs on this Redis, so timers wait. Start `yesnope` or `yesnope-worker`."
        yield Finding(Level.FAULT, "Worker", text)


def _backlog(health: Health, redis: Redis) -> list[Finding]:
    findings = []
    if health.oldest_post_ms > OLDEST_POST_MS:
        text = (
            f"Posts waiting: {health.posts}, the oldest for {health.oldest_post_ms // 60_000} "
            "minutes. The bot's log says why Telegram does not take them."
        )
        findings.append(Finding(Level.FAULT, "Backlog", text))
    if health.overdue_timers:
        text = f"Timers overdue: {health.overdue_timers}. If that lasts, start another worker."
        findings.append(Finding(Level.WARNING, "Backlog", text))
    if failing := redis.hlen(keys.STRIKES):
        text = f"Timers that keep failing: {failing}. The worker's log says why."
        findings.append(Finding(Level.FAULT, "Backlog", text))
    if damaged := len(set(redis.scan_iter(f"{keys.ASIDE}*", count=10_000))):
        text = f"Damaged documents set aside: {damaged}. Look at the keys {keys.ASIDE}* in Redis."
        findings.append(Finding(Level.WARNING, "Backlog", text))
    return findings or [
        Finding(Level.OK, "Backlog", f"Posts waiting: {health.posts}. No timer is overdue.")
    ]


def _owners(user_ids: tuple[int, ...], redis: Redis) -> Iterator[Finding]:
    def is_reachable(user_id: int) -> bool:
        name = f"{Profile.kind}:{user_id}"
        with suppress(Corrupt, NewerFormat):
            row = cast(Row, redis.hmget(keys.DOC + name, ["v", "f", "d"]))
            return bool((profile := decode(Profile, name, row)) and profile.reachable)
        return False

    if deaf := ", ".join(str(each) for each in user_ids if not is_reachable(each)):
        text = f"The bot cannot write to {deaf}. Each owner must press Start in its chat."
        yield Finding(Level.WARNING, "Owners", text)
    elif user_ids:
        yield Finding(Level.OK, "Owners", "The bot can tell each of them of trouble.")


def _upkeep(backup: LastBackup | None, free_disk: float | None) -> Iterator[Finding]:
    """Nothing is said of either where no process makes daily backups."""
    if backup and backup.fault:
        yield Finding(Level.FAULT, "Backups", f"The last one failed. {backup.fault}")
    elif backup:
        age_h = max(0, int(time.time() - backup.at_ms / 1000) // 3600)
        text = f"Hours since the last daily one: {age_h}."
        if age_h > OLDEST_BACKUP_H:
            text += " Start `yesnope` or `yesnope daily-backups`."
        yield Finding(Level.WARNING if age_h > OLDEST_BACKUP_H else Level.OK, "Backups", text)
    if free_disk is not None and free_disk < LEAST_FREE_DISK:
        text = f"Only {free_disk:.0%} is free. Make room: on a full disk, no move can be stored."
        yield Finding(Level.WARNING, "Disk", text)
    elif free_disk is not None:
        yield Finding(Level.OK, "Disk", f"{free_disk:.0%} is free.")
