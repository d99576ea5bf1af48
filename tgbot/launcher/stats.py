"""`yesnope stats`: the figures of /owner, for a terminal."""

from redis import RedisError

from tgbot.errors import SetupError
from tgbot.service.owners.census import take_census
from tgbot.service.owners.figures import DAYS
from tgbot.store.connection import UNREACHABLE, connect
from tgbot.store.survey import Survey


async def report(redis_url: str) -> str:
    try:
        async with connect(redis_url) as redis:
            census = await take_census(Survey(redis))
    except (RedisError, OSError):
        raise SetupError(UNREACHABLE) from None
    started, finished = census.started, census.finished
    lines = [
        "Now",
        f"  People: {census.people}, in a game: {census.people_playing}",
        f"  Groups: {census.groups}, with a game: {census.groups_playing}",
        f"  Games: {census.playing.total()}, lobbies: {census.lobbies}",
        f"Last {DAYS} days",
        f"  People: {census.people_active}",
        f"  Groups: {census.groups_active}",
        f"  Games started: {started.total()}, finished: {finished.total()}",
        *(f"    {game}: {count}" for game, count in sorted(started.items())),
    ]
    return "\n".join(lines)
