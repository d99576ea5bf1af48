"""Tells the pages that this bot serves when their match has changed, whichever process did it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec
from redis import RedisError

from tgbot.service.marks import Notice, PageNews
from tgbot.store.pages import Pages

RETRY_S = 0.25

Follower = Callable[[Sequence[Notice]], None]

_read_news = msgspec.json.Decoder(PageNews).decode


class News:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._followers: dict[str, set[Follower]] = {}

    def follow(self, match_id: str, follower: Follower) -> None:
        self._followers.setdefault(match_id, set()).add(follower)

    def unfollow(self, match_id: str, follower: Follower) -> None:
        followers = self._followers.get(match_id, set())
        followers.discard(follower)
        if not followers:
            self._followers.pop(match_id, None)

    async def run(self) -> None:
        """Pass what commits publish to each match's followers, until cancelled."""
        while True:
            with suppress(RedisError, OSError, msgspec.DecodeError):
                async for published in self._pages.news():
                    heard = [_read_news(published)] if published else map(PageNews, self._followers)
                    for news in heard:
                        for follower in self._followers.get(news.match_id, ()):
                            follower(news.notices)
            await asyncio.sleep(RETRY_S)
