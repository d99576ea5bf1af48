"""Tells the owners of trouble, once for each spell of it.

A bot process does the looking, since a stopped worker is one of the troubles. What an owner has
been told stands in their profile, so neither a restart nor a second bot tells it again.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from redis.asyncio import Redis

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS, is_quiet
from tgbot.service import marks
from tgbot.service.askers import NOBODY
from tgbot.service.commands import Command
from tgbot.service.notices import Alert, Trouble
from tgbot.service.people.profile import Profile
from tgbot.service.service import Service
from tgbot.service.session import Session
from tgbot.store import keys
from tgbot.store.boxes import Box
from tgbot.store.health import read_health
from tgbot.store.store import TRANSIENT
from tgbot.store.upkeep import read_free_disk, read_last_backup

logger = logging.getLogger(__name__)

LOOK_EVERY_S = 10.0
# A spell begins or ends once so many looks in a row agree, so that a restart alarms nobody.
LOOKS = 3

# A busy group's posts wait a minute or two for its flood budget, and that is no fault.
OLDEST_POST_MS = 5 * MINUTE_MS
OLDEST_BACKUP_H = 48
LEAST_FREE_DISK = 0.1
# A spell ends only well clear of where it began, or a figure that hovers would make many.
CLEAR_POST_MS = 2 * MINUTE_MS
CLEAR_FREE_DISK = 0.12

# An owner who never writes must still be told, and so is not erased for being idle.
OWNER_KEPT_MS = 60 * DAY_MS

# An alert for each trouble that is there, and None for each that is not. One in doubt is left out.
Sight = Mapping[Trouble, Alert | None]


@dataclass(frozen=True)
class TellOwner(Command[None]):
    user_id: int
    sight: Sight

    async def run(self, session: Session) -> None:
        profile, now_ms = await session.unit.get(Profile, self.user_id), session.now_ms
        if profile is None:
            return
        if (profile.wake_ms or 0) < now_ms + OWNER_KEPT_MS // 2:
            profile.wake_ms = now_ms + OWNER_KEPT_MS
        for trouble, alert in self.sight.items():
            if alert is None and trouble in profile.troubles:
                profile.troubles.remove(trouble)
            elif alert and trouble not in profile.troubles and profile.reachable:
                profile.troubles.append(trouble)
                word = marks.Word(alert, profile.language, ring=not is_quiet(now_ms, profile.hours))
                marks.say_aside(session.unit, Box.of_user(self.user_id), word, about=trouble)


async def keep_watch(redis: Redis, service: Service, owner_ids: Collection[int]) -> None:
    """Look for trouble and tell the owners of it, until cancelled."""
    sights: deque[Sight] = deque(maxlen=LOOKS)
    while owner_ids:
        await asyncio.sleep(LOOK_EVERY_S)
        try:
            with suppress(*TRANSIENT):
                sights.append(await look(redis))
                for user_id in owner_ids:
                    tell = TellOwner(user_id, _agreed(sights))
                    await service.execute(tell, NOBODY, f"{Profile.kind}:{user_id}")
        except Exception:
            logger.exception("Looking for trouble failed")


async def look(redis: Redis) -> Sight:
    health, backup = await read_health(redis), await read_last_backup(redis)
    free, failing = await read_free_disk(redis), await redis.hlen(keys.STRIKES)
    sight: dict[Trouble, Alert | None] = {}
    sight[Trouble.WORKER] = None if await redis.exists(keys.TICKED) else Alert(Trouble.WORKER)

    if failing or health.oldest_post_ms > OLDEST_POST_MS:
        sight[Trouble.BACKLOG] = Alert(Trouble.BACKLOG)
    elif health.oldest_post_ms < CLEAR_POST_MS:
        sight[Trouble.BACKLOG] = None

    if backup and (backup.fault or time.time() * 1000 - backup.at_ms > OLDEST_BACKUP_H * HOUR_MS):
        sight[Trouble.BACKUP] = Alert(Trouble.BACKUP, backup.fault or "")
    else:
        sight[Trouble.BACKUP] = None

    if free is not None and free < LEAST_FREE_DISK:
        sight[Trouble.DISK] = Alert(Trouble.DISK, str(int(free * 100)))
    elif free is not None and free >= CLEAR_FREE_DISK:
        sight[Trouble.DISK] = None
    return sight


def _agreed(sights: deque[Sight]) -> Sight:
    """What all of the last looks have seen alike."""
    return {
        trouble: alert
        for trouble, alert in sights[-1].items()
        if sum(trouble in each and bool(each[trouble]) == bool(alert) for each in sights) == LOOKS
    }
