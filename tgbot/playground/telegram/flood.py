"""Telegram's flood limits. Sends and edits share one budget."""

from collections import defaultdict, deque
from math import ceil

from tgbot.playground.telegram.errors import RefusedError, flood
from tgbot.playground.telegram.model import Chat

GROUP_POSTS = 20
GROUP_WINDOW_MS = 60_000
PRIVATE_BURST = 5
PRIVATE_REFILL_MS = 1_000


class FloodLimits:
    def __init__(self) -> None:
        self._group_posts_ms: defaultdict[int, deque[int]] = defaultdict(
            lambda: deque(maxlen=GROUP_POSTS)
        )
        self._refilled_at_ms: dict[int, int] = {}

    def charge(self, chat: Chat, now_ms: int) -> None:
        """Count one send or edit, or refuse it with the time to wait."""
        if chat.kind == "private":
            refilled_ms = max(self._refilled_at_ms.get(chat.id, 0), now_ms) + PRIVATE_REFILL_MS
            _refuse_if_early(refilled_ms - PRIVATE_BURST * PRIVATE_REFILL_MS - now_ms)
            self._refilled_at_ms[chat.id] = refilled_ms
            return
        posts_ms = self._group_posts_ms[chat.id]
        if len(posts_ms) == GROUP_POSTS:
            _refuse_if_early(posts_ms[0] + GROUP_WINDOW_MS - now_ms)
        posts_ms.append(now_ms)


def _refuse_if_early(wait_ms: int) -> None:
    if wait_ms > 0:
        raise RefusedError(flood(ceil(wait_ms / 1000)))
