"""The baseline: a plain python-telegram-bot bot that stores nothing.

It has the library's defaults, but for concurrent updates and the product's event loop. Each tap
gets a toast, and then an edit of its message.
"""

import asyncio

import click
import uvloop
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

from tgbot.settings import load_settings


@click.command()
@click.argument("characters", type=int)
@click.argument("buttons", type=int)
def main(characters: int, buttons: int) -> None:
    def text(serial: str) -> str:
        return f"🧠 <b>Tap {serial}</b>\n".ljust(characters, "x")

    def keyboard() -> InlineKeyboardMarkup:
        row = [
            InlineKeyboardButton(f"{n} 🎻", callback_data=f"g:abcdefgh:1:t:1:1:{n}")
            for n in range(buttons)
        ]
        return InlineKeyboardMarkup([row[n : n + 4] for n in range(0, buttons, 4)])

    async def start(update: Update, _: object) -> None:
        assert update.message
        await update.message.reply_html(text("here"), reply_markup=keyboard())

    async def tap(update: Update, _: object) -> None:
        query = update.callback_query
        assert query
        await query.answer("Your vote is in.")
        await query.edit_message_text(text(query.id), parse_mode="HTML", reply_markup=keyboard())

    settings = load_settings()
    asyncio.set_event_loop(uvloop.new_event_loop())
    builder = Application.builder().token(settings.token).concurrent_updates(True)
    application = builder.base_url(f"{settings.telegram_api_url}/bot").build()
    application.add_handlers([CommandHandler("start", start), CallbackQueryHandler(tap)])
    application.run_webhook(
        listen=settings.host,
        port=settings.port,
        url_path="telegram",
        webhook_url=settings.webhook_url,
        secret_token=settings.secret,
    )


if __name__ == "__main__":
    main()
