"""`yesnope doctor --send`: one message of each kind that the games use, and Telegram's answers.

They are made by the courier's own calls, but with none of its remedies, which would hide a refusal.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace
from telegram import Bot
from telegram.error import RetryAfter, TelegramError

from tgbot.catalogue import catalogue, draw_picture
from tgbot.chat.projector.calls import Edit, Send
from tgbot.launcher.doctor import Finding, Level, reason_of
from tgbot.outbound import calls
from tgbot.outbound.client import open_client, wait_s
from tgbot.outbound.faults import Fault, fault_of
from tgbot.outbound.photos import Photos
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.message import Attachment, Button, Message, Picture, Style
from tgbot.screens.moments import moment
from tgbot.settings import Settings

OBJECTS = ("violin", "drum", "rocket", "cactus", "anchor", "lemon", "penguin")
COLOURS: dict[Style, str] = {"primary": "Blue", "success": "Green", "danger": "Red"}
LONGEST_WAIT_S = 30
NO_OWNER = "There is nobody to send to. Send the bot /id, and set OWNER_IDS to the answer."


async def send_samples(settings: Settings) -> AsyncIterator[Finding]:
    """To the first owner. It needs neither Redis nor a running bot."""
    if not settings.owner_ids:
        yield Finding(Level.FAULT, "Send", NO_OWNER)
        return
    async with open_client(settings) as bot:
        trial = _Trial(bot, settings)
        try:
            async for finding in trial.run():
                yield finding
        except _Unreachable as refusal:
            text = (
                f"Telegram will not write to {settings.owner_ids[0]} ({refusal}). Check that id "
                "in OWNER_IDS, and press Start in the bot's chat."
            )
            yield Finding(Level.FAULT, "Send", text)


class _Unreachable(Exception):
    pass


@dataclass(frozen=True, slots=True)
class _Answer:
    finding: Finding
    # The message as Telegram made it, if it made one.
    echo: Any = None

    def unless(self, kept: Callable[[Any], bool], lost: str) -> Finding:
        """An old Bot API server accepts what it does not know, and leaves it out."""
        if self.echo is None or kept(self.echo):
            return self.finding
        text = f"Accepted, but without {lost}. Games still work. Is the Bot API server old?"
        return Finding(Level.WARNING, self.finding.part, text)


class _FileIds:
    def __init__(self) -> None:
        self._ids: dict[str, str | None] = {}

    async def photo_id(self, name: str) -> str | None:
        return self._ids.get(name)

    async def keep_photo_id(self, name: str, file_id: str | None) -> None:
        self._ids[name] = file_id


class _Trial:
    def __init__(self, bot: Bot, settings: Settings) -> None:
        self._settings, self._games = settings, catalogue()
        photos = Photos(_FileIds(), partial(draw_picture, self._games), 0)
        self._post = partial(calls.post, bot, photos, settings.owner_ids[0])
        self._change = partial(calls.edit, bot, photos, settings.owner_ids[0])

    async def run(self) -> AsyncIterator[Finding]:
        picture = Picture(OBJECTS, "en", as_text="")
        caption = "🩺 <b>A board.</b> You should see seven numbered objects."
        board = await self._send("Board", Message(caption, picture=picture))
        yield board.finding

        now = moment(int(time.time() * 1000), "en")
        text = f"🩺 <b>A local time.</b> This should match your clock, and not say UTC: {now}"
        yield (await self._send("Local time", Message(text))).unless(_has_time, "the local time")

        row = [
            Button(colour, pack(Kind.RULES, game), style=style)
            for (style, colour), game in zip(COLOURS.items(), self._games, strict=False)
        ]
        text = "🩺 <b>Coloured buttons.</b> While the bot runs, each shows a game's rules."
        yield (await self._send("Buttons", Message(text, [row]))).unless(_has_colours, "colours")

        draft = await self._send("Edit", Message("🩺 <b>An edit.</b> This is about to change."))
        yield await self._edit("Edit", draft, Message("🩺 <b>An edit.</b> It has changed."))
        if board.echo:
            caption += " This sentence came by an edit."
            yield await self._edit("Caption edit", board, Message(caption))
            caption += " Another put the penguin first."
            turned = Message(caption, picture=replace(picture, items=OBJECTS[::-1]))
            yield await self._edit("Picture edit", board, turned)

        cards = Attachment("cards.txt", b"Have you ever tested a bot?\n")
        text = "🩺 <b>A file,</b> as a group's own cards are exported."
        yield (await self._send("File", Message(text, attachment=cards))).finding
        yield await self._confetti()
        yield await self._page()

    async def _confetti(self) -> Finding:
        message = Message("🩺 <b>Confetti,</b> as a winner gets it.", celebrates=True)
        finding = (await self._send("Confetti", message)).finding
        if finding.level is Level.OK:
            return finding
        return Finding(Level.WARNING, finding.part, f"{finding.text}. Results go without it.")

    async def _page(self) -> Finding:
        if (url := self._settings.page_url) is None:
            return Finding(Level.OK, "Page button", "Not sent: with no APP_URL there is no page.")
        text = (
            "🩺 <b>The sprint's page.</b> It should open and say that you have no seat, which "
            "shows that it has reached the bot and knows who you are."
        )
        button = Button("⚡ Open the sprint", style="primary", web_app=f"{url}?match=doctor")
        return (await self._send("Page button", Message(text, [[button]]))).finding

    async def _send(self, part: str, message: Message) -> _Answer:
        return await self._ask(part, partial(self._post, Send(message)))

    async def _edit(self, part: str, old: _Answer, message: Message) -> Finding:
        if old.echo is None:
            return old.finding
        call = Edit(old.echo["message_id"], message, "photo" in old.echo, bool(message.picture))
        return (await self._ask(part, partial(self._change, call))).finding

    async def _ask(self, part: str, call: Callable[[], Awaitable[Any]]) -> _Answer:
        try:
            echo = await _patiently(call)
        except TelegramError as error:
            reason, fault = reason_of(error, self._settings), fault_of(error)
            if fault is Fault.UNREACHABLE:
                raise _Unreachable(reason) from None
            verdict = "Not delivered" if fault is Fault.PASSING else "Refused"
            return _Answer(Finding(Level.FAULT, part, f"{verdict}: {reason}"))
        return _Answer(Finding(Level.OK, part, "Accepted."), echo)


async def _patiently(call: Callable[[], Awaitable[Any]]) -> Any:
    """Being told to slow down says nothing about the message."""
    try:
        return await call()
    except RetryAfter as error:
        if wait_s(error) > LONGEST_WAIT_S:
            raise
        await asyncio.sleep(wait_s(error))
    return await call()


def _has_time(echo: Any) -> bool:
    return any(entity["type"] == "date_time" for entity in echo.get("entities", ()))


def _has_colours(echo: Any) -> bool:
    rows = echo.get("reply_markup", {}).get("inline_keyboard", ())
    return any("style" in button for row in rows for button in row)
