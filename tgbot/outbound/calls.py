"""A post as a Bot API call.

Texts go as plain JSON through `do_api_request`. Building the library's objects for the keyboard,
and again for the echo of the message, would cost more than the call.
"""

from functools import partial
from typing import Any

from telegram import Bot

from tgbot.outbound.photos import Photos
from tgbot.screens.message import Button, Message, plain

NO_PREVIEW = {"is_disabled": True}


async def send(
    bot: Bot, photos: Photos, chat_id: int, message: Message, topic: int | None, ring: bool
) -> int:
    """Returns the new message's id."""
    how: dict[str, Any] = _format(message) | {
        "message_thread_id": topic,
        "disable_notification": not ring,
    }
    text = message.text
    if message.picture:
        send_photo = partial(bot.send_photo, chat_id, caption=text, **how)
        return (await photos.send(message.picture, send_photo)).message_id
    if message.voice:
        return (await bot.send_voice(chat_id, message.voice, caption=text, **how)).message_id
    if file := message.attachment:
        sent = await bot.send_document(chat_id, file.content, text, filename=file.name, **how)
        return sent.message_id
    how |= {"chat_id": chat_id, "text": text, "link_preview_options": NO_PREVIEW}
    return int((await bot.do_api_request("sendMessage", how))["message_id"])


async def edit(bot: Bot, chat_id: int, message_id: int, message: Message) -> None:
    how = {"chat_id": chat_id, "message_id": message_id, "text": message.text}
    await bot.do_api_request(
        "editMessageText", _format(message) | how | {"link_preview_options": NO_PREVIEW}
    )


def _format(message: Message) -> dict[str, Any]:
    rows = [[_button(button) for button in row] for row in message.buttons if row]
    return {"parse_mode": "HTML", "reply_markup": {"inline_keyboard": rows} if rows else None}


def _button(button: Button) -> dict[str, str]:
    fields = {"callback_data": button.data, "url": button.url, "style": button.style}
    return {"text": plain(button.label)} | {name: value for name, value in fields.items() if value}
