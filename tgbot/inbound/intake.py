"""The way of every update, from webhook or poll: read it, store it, and only then answer."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from tgbot.chat.chat import Chat
from tgbot.chat.routing import first_document
from tgbot.inbound.parsing import request_of
from tgbot.inbound.throttle import Throttle
from tgbot.inbound.updates import Message, Update
from tgbot.metrics import Metrics
from tgbot.requests import Command, Request, Said, Spoken, Tap, Toast
from tgbot.screens.language import translator
from tgbot.screens.replies import Reply
from tgbot.store.documents import for_logs
from tgbot.store.store import TRANSIENT
from tgbot.store.text_marks import TextMarks
from tgbot.store.writes import Dedupe

logger = logging.getLogger(__name__)

# Telegram repeats a tap for 150 seconds, and anything else for a day.
TAP_KEPT_S = 10 * 60
OTHER_KEPT_S = 25 * 3600
# A real update nests less than ten deep.
DEEPEST = 32
_NESTS = (dict, list)


class TryLater(Exception):
    """Nothing was stored, and the same update can succeed later."""


@dataclass(frozen=True, slots=True)
class Answer:
    query_id: str
    toast: Toast


@dataclass
class Intake:
    chat: Chat
    throttle: Throttle
    marks: TextMarks
    metrics: Metrics
    bot_id: int
    bot_name: str

    async def take(self, body: bytes) -> Answer | None:
        """Returns once the update is stored, or is known never to succeed. A tap has an answer."""
        update = _decode(body)
        request = request_of(update, self.bot_id, self.bot_name) if update else None
        if update is None or request is None:
            self.metrics.updates.labels("other", "ignored" if update else "malformed").inc()
            return None
        kind, started_s = type(request).__name__.lower(), time.perf_counter()
        dedupe = Dedupe(
            f"{self.bot_id}:{update.update_id}", TAP_KEPT_S if kind == "tap" else OTHER_KEPT_S
        )
        try:
            if (edit := update.edited_message) and not await self._changes_text(edit):
                self.metrics.updates.labels(kind, "ignored").inc()
                return None
            outcome, toast = await self._handle(request, dedupe)
        except TRANSIENT as error:
            self.metrics.updates.labels(kind, "deferred").inc()
            logger.warning(
                "Update for %s is put off: %s",
                for_logs(first_document(request)),
                type(error).__name__,
            )
            raise TryLater from None
        except Exception:
            # Telegram would repeat it for a day, and hold back all else from that chat meanwhile.
            logger.exception(
                "Update for %s failed, and is dropped", for_logs(first_document(request))
            )
            outcome, toast = "failed", _toast(request, Reply.BROKEN)
            if isinstance(request, Command | Said) and request.person:
                with suppress(Exception):
                    await self.chat.apologise(request.person, Reply.BROKEN)
        self.metrics.updates.labels(kind, outcome).inc()
        self.metrics.latency.observe(time.perf_counter() - started_s)
        if outcome == "stored" and (message := update.message or update.edited_message):
            await self._note_text(message)
        return Answer(update.callback_query.id, toast) if update.callback_query and toast else None

    async def _changes_text(self, edit: Message) -> bool:
        return await self.marks.differs(edit.chat.id, edit.message_id, edit.text or "")

    async def _note_text(self, message: Message) -> None:
        if message.chat.type == "private" and message.text:
            # Without the mark, an edit of this message only goes unanswered.
            with suppress(*TRANSIENT):
                await self.marks.note(message.chat.id, message.message_id, message.text)

    async def _handle(self, request: Request, dedupe: Dedupe) -> tuple[str, Toast | None]:
        person = request.person if isinstance(request, Spoken) else None
        if person and not self.throttle.admits(person.user_id):
            if not isinstance(request, Tap) and self.throttle.warn_once(person.user_id):
                await self.chat.apologise(person, Reply.TOO_FAST, dedupe)
            return "throttled", _toast(request, Reply.TOO_FAST)
        handled = await self.chat.handle(request, dedupe)
        if handled is None:
            # Telegram repeats what it got no answer to, so the button is still spinning.
            return "repeat", Toast()
        if handled.moved_in:
            self.metrics.moves.labels(handled.moved_in).inc()
        return "stored", handled.toast


def _decode(body: bytes) -> Update | None:
    try:
        # No text nests deeper than it has brackets, so most updates need no closer look.
        if body.count(b"{") + body.count(b"[") > DEEPEST and _too_deep(msgspec.json.decode(body)):
            return None
        return msgspec.json.decode(body, type=Update)
    except (ValueError, RecursionError):
        return None


def _too_deep(value: object) -> bool:
    level: list[Any] = [value] if isinstance(value, _NESTS) else []
    for _ in range(DEEPEST):
        insides = (each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [x for inside in insides for x in inside if isinstance(x, _NESTS)]):
            return False
    return True


def _toast(request: Request, reply: Reply) -> Toast | None:
    return (
        Toast(reply.say(translator(request.person.language))) if isinstance(request, Tap) else None
    )
