"""Copies of a real game's keys under new ids: thousands of open games in seconds."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

import msgspec
from redis.asyncio.client import Pipeline

from bench.rig import Rig
from bench.table import Table
from tgbot.playground.telegram import Chat
from tgbot.service.match.document import Match
from tgbot.store import keys


def keys_of(match: Match) -> dict[str, list[str]]:
    """All that Redis keeps for a game, but for its wake-up and the dedupe keys of its updates."""
    user_ids = [member.user_id for member in match.roster.members.values()]
    boxes = [f"g{match.venue.group_id}", *(f"u{user_id}" for user_id in user_ids)]
    return {
        "Game": [keys.DOC + match.name],
        "Group": [
            f"{keys.DOC}group:{match.venue.group_id}",
            f"{keys.DOC}chat:{match.venue.chat_id}",
        ],
        "Profiles": [f"{keys.DOC}user:{user_id}" for user_id in user_ids],
        "Outbox": [kind + box for box in boxes for kind in (keys.BOX, keys.GIVEN)],
    }


@dataclass(frozen=True)
class Mould:
    table: Table
    match: Match
    hashes: dict[bytes, dict[bytes, bytes]]

    @classmethod
    async def of(cls, rig: Rig, table: Table) -> Self:
        match = await rig.match(table.match_id)
        assert match, "The game is over."
        mould = cls(table, match, {})
        for key in (key.encode() for group in keys_of(match).values() for key in group):
            mould.hashes[key] = cast(dict[bytes, bytes], await rig.redis.hgetall(key))
        return mould

    def cast(self, pipeline: Pipeline, chat_ids: Sequence[int], match: Match | None = None) -> str:
        """Queue a copy for this group and these players, and return its document's name.

        `match` stands in for the game's own document.
        """
        match, table = match or self.match, self.table
        old = (
            match.id,
            match.venue.group_id,
            table.group.id,
            *(person.id for person in table.people),
        )
        new = (secrets.token_urlsafe(6), secrets.token_urlsafe(6), *chat_ids)
        swaps = [(str(a).encode(), str(b).encode()) for a, b in zip(old, new, strict=True)]

        def renamed(data: bytes) -> bytes:
            for before, after in swaps:
                data = data.replace(before, after)
            return data

        own_key = (keys.DOC + match.name).encode()
        hashes = self.hashes | {own_key: self.hashes[own_key] | {b"d": msgspec.json.encode(match)}}
        for key, fields in hashes.items():
            if fields:
                flat = [renamed(part) for field in fields.items() for part in field]
                pipeline.execute_command("HSET", renamed(key), *flat)
        name = f"{Match.kind}:{new[0]}"
        assert match.wake_ms
        pipeline.zadd(keys.WAKE, {name: match.wake_ms})
        return name

    def copy_chats(self, rig: Rig) -> list[int]:
        """Give the local Telegram the chats of a copy, so that its posts and edits arrive."""
        people = [rig.telegram.user(person.name) for person in self.table.people]
        chats: list[Chat] = [rig.telegram.group(self.table.group.title, *people)]
        chats += (person.chat for person in people)
        originals = (self.table.group, *(person.chat for person in self.table.people))
        for chat, original in zip(chats, originals, strict=True):
            chat.bot_status, chat.known_to_bot = "member", True
            chat.last_message_id = original.last_message_id
            chat.by_id = {m.id: replace(m, chat=chat) for m in original.messages if m.sender.is_bot}
        return [chat.id for chat in chats]


async def long_games(rig: Rig, tables: Sequence[Table]) -> list[Mould]:
    """A copy of a sprint would end within minutes, and so be no open game."""
    going = (table for table in tables if table.game != "sprint" and not table.over)
    return [await Mould.of(rig, table) for table in going]
