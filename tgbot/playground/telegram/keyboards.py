"""The checks that Telegram makes of an inline keyboard."""

import re
from urllib.parse import urlsplit

import msgspec

from tgbot.playground.telegram import errors, schema
from tgbot.playground.telegram.errors import RefusedError
from tgbot.playground.telegram.model import Button, Chat, Keyboard
from tgbot.playground.telegram.webhook import LOOPBACK


def checked(reply_markup: schema.InlineKeyboardMarkup | None, chat: Chat) -> Keyboard:
    """Where Telegram would drop a button, or a part of one, without a word, this refuses it."""
    if reply_markup is None:
        return ()
    rows = tuple(row for row in reply_markup.inline_keyboard if row)
    lengths = [len(row) for row in rows]
    if max(lengths, default=0) > 8 or sum(lengths) > 100 or len(msgspec.json.encode(rows)) > 10_000:
        raise RefusedError(errors.KEYBOARD_TOO_BIG)
    for row in rows:
        for button in row:
            _check(button, chat)
    return rows


def _check(button: Button, chat: Chat) -> None:
    if not button.text.strip():
        raise RefusedError(errors.bad_request("a button with no text would be dropped"))
    actions = sum(map(bool, (button.url, button.callback_data, button.web_app)))
    if actions == 0:
        raise RefusedError(errors.BUTTON_WITHOUT_ACTION)
    if actions > 1:
        raise RefusedError(errors.bad_request("a button's second action would be dropped"))
    if button.url and not re.fullmatch(r"(https?|tg)://\S+", button.url):
        raise RefusedError(errors.BUTTON_URL_INVALID)
    if button.callback_data and len(button.callback_data.encode()) > 64:
        raise RefusedError(errors.BUTTON_DATA_INVALID)
    if button.web_app:
        if not _can_be_web_app(button.web_app.url):
            raise RefusedError(errors.web_app_not_https(button.web_app.url))
        if chat.kind != "private":
            raise RefusedError(errors.BUTTON_TYPE_INVALID)


def _can_be_web_app(url: str) -> bool:
    """Telegram wants HTTPS. Here plain HTTP will do on loopback, as it does for a webhook."""
    try:
        address = urlsplit(url)
    except ValueError:
        return False
    if address.scheme == "http":
        return address.hostname in LOOPBACK
    return address.scheme == "https" and bool(address.hostname)
