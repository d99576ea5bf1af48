"""A message as a Bot API call.

Texts go as plain JSON through `do_api_request`. Building the library's objects for the keyboard,
and again for the echo of the message, would cost more than the call.
"""

from typing import Any

from telegram import Bot, InputFile

from tgbot.chat.projector.calls import Edit, Send, Strip
from tgbot.outbound.photos import Photos
from tgbot.screens.message import Button, Message, plain

NO_PREVIEW = {"is_disabled": True}
# The 🎉 effect. Telegram documents no effect's id, so a refused message goes again without it.
CONFETTI = "5046509860389126442"


async def send(bot: Bot, photos: Photos, chat_id: int, call: Send) -> int:
    """Returns the new message's id."""
    return int((await post(bot, photos, chat_id, call))["message_id"])


async def post(bot: Bot, photos: Photos, chat_id: int, call: Send) -> Any:
    """Returns the new message, in Telegram's JSON."""
    message = call.message
    how = _format(message) | {
        "chat_id": chat_id,
        "message_thread_id": call.topic,
        "disable_notification": not call.ring,
        "message_effect_id": CONFETTI if message.celebrates and chat_id > 0 else None,
        "reply_parameters": call.reply_to
        and {"message_id": call.reply_to, "allow_sending_without_reply": True},
    }
    captioned = how | {"caption": message.text}

    async def send_photo(photo: str | InputFile) -> Any:
        return await bot.do_api_request("sendPhoto", captioned | {"photo": photo})

    if message.picture:
        sent = await photos.send(message.picture, send_photo)
    elif message.voice:
        sent = await bot.do_api_request("sendVoice", captioned | {"voice": message.voice})
    elif file := message.attachment:
        document = InputFile(file.content, file.name)
        sent = await bot.do_api_request("sendDocument", captioned | {"document": document})
    else:
        text = {"text": message.text, "link_preview_options": NO_PREVIEW}
        sent = await bot.do_api_request("sendMessage", how | text)
    return sent


async def edit(bot: Bot, photos: Photos, chat_id: int, call: Edit) -> None:
    message = call.message
    how = _format(message) | {"chat_id": chat_id, "message_id": call.message_id}

    async def put_photo(photo: str | InputFile) -> Any:
        uploaded = {"picture": photo} if isinstance(photo, InputFile) else {}
        media = {
            "type": "photo",
            "media": "attach://picture" if uploaded else photo,
            "caption": message.text,
            "parse_mode": "HTML",
        }
        fields = how | uploaded | {"media": media, "parse_mode": None}
        return await bot.do_api_request("editMessageMedia", fields)

    if message.picture and call.new_picture:
        await photos.send(message.picture, put_photo)
    elif call.is_photo:
        await bot.do_api_request("editMessageCaption", how | {"caption": message.text})
    else:
        text = {"text": message.text, "link_preview_options": NO_PREVIEW}
        await bot.do_api_request("editMessageText", how | text)


async def set_buttons(bot: Bot, chat_id: int, call: Strip) -> None:
    markup = _format(Message("", call.buttons))["reply_markup"]
    how = {"chat_id": chat_id, "message_id": call.message_id, "reply_markup": markup}
    await bot.do_api_request("editMessageReplyMarkup", how)


def _format(message: Message) -> dict[str, Any]:
    rows = [[_button(button) for button in row] for row in message.buttons if row]
    return {"parse_mode": "HTML", "reply_markup": {"inline_keyboard": rows} if rows else None}


def _button(button: Button) -> dict[str, object]:
    fields = {
        "callback_data": button.data,
        "url": button.url,
        "style": button.style,
        "web_app": button.web_app and {"url": button.web_app},
    }
    return {"text": plain(button.label)} | {name: value for name, value in fields.items() if value}
