"""Tells whether an edit changed a private message's text, without keeping the text.

Telegram reports a reaction or a new link preview as an edit too, and does not say what changed.
"""

import hmac

from redis.asyncio import Redis

from tgbot.store import keys

# A person can edit a message for two days.
KEPT_S = 48 * 3600


class TextMarks:
    def __init__(self, redis: Redis, secret: str) -> None:
        self._redis = redis
        self._secret = secret.encode()

    async def note(self, chat_id: int, message_id: int, text: str) -> None:
        await self._redis.set(self._key(chat_id, message_id), self._hash(message_id, text), KEPT_S)

    async def differs(self, chat_id: int, message_id: int, text: str) -> bool:
        """False for a message that was never noted."""
        noted = await self._redis.get(self._key(chat_id, message_id))
        return noted not in (None, self._hash(message_id, text).encode())

    def _key(self, chat_id: int, message_id: int) -> str:
        return keys.TEXT_MARK + self._hash(chat_id, message_id)

    def _hash(self, *parts: object) -> str:
        return hmac.new(self._secret, repr(parts).encode(), "sha256").hexdigest()[:20]
