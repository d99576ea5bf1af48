"""A post as a Bot API call."""

from functools import partial
from typing import Any

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions

from tgbot.outbound.photos import Photos
from tgbot.screens.message import Message, Rows, plain

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


async def send(
    bot: Bot, photos: Photos, chat_id: int, message: Message, topic: int | None, ring: bool
) -> int:
    """Returns the new message's id."""
    how: dict[str, Any] = {
        "parse_mode": "HTML",
        "reply_markup": _keyboard(message.buttons),
        "message_thread_id": topic,
        "disable_notification": not ring,
    }
    text = message.text
    if message.picture:
        sent = await photos.send(
            message.picture, partial(bot.send_photo, chat_id, caption=text, **how)
        )
    elif message.voice:
        sent = await bot.send_voice(chat_id, message.voice, caption=text, **how)
    elif file := message.attachment:
        sent = await bot.send_document(chat_id, file.content, text, filename=file.name, **how)
    else:
        sent = await bot.send_message(chat_id, text, link_preview_options=NO_PREVIEW, **how)
    return sent.message_id


async def edit(bot: Bot, chat_id: int, message_id: int, message: Message) -> None:
    await bot.edit_message_text(
        message.text,
        chat_id,
        message_id,
        parse_mode="HTML",
        reply_markup=_keyboard(message.buttons),
        link_preview_options=NO_PREVIEW,
    )


def _keyboard(rows: Rows) -> InlineKeyboardMarkup | None:
    keyboard = [
        [
            InlineKeyboardButton(plain(b.label), b.url, callback_data=b.data, style=b.style)
            for b in row
        ]
        for row in rows
        if row
    ]
    return InlineKeyboardMarkup(keyboard) if keyboard else None
