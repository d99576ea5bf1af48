"""A small python-telegram-bot bot that uses all that the page has to show."""

import socket
from contextlib import asynccontextmanager
from html import escape

from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keys
from telegram.ext import Application, TypeHandler

from tests.tgbot.playground.conftest import client, picture

START_LINK = "https://t.me/yesnope_bot?start=seat"
DEADLINE_S = 1_800_010_800  # Three hours after the stopped clock's start: 11:00 UTC.
LOBBY = Keys(
    [
        [
            Key("Rejoindre", callback_data="l:1:join", style="success"),
            Key("Leave", callback_data="l:1:leave", style="danger"),
            Key("A label far too long for its button", callback_data="l:1:long"),
        ],
        [Key("Open the bot", url=START_LINK)],
    ]
)
PROMPT = Keys(
    [
        [Key("Give up", callback_data="g:1:-:quit", style="danger")],
        [Key("Later", callback_data="g:1:-:later")],
        [Key("Ready", callback_data="g:1:-:ready", style="success")],
    ]
)


class TinyBot:
    def __init__(self, bot):
        self.bot = bot
        self.seated = []
        self.opened = set()
        self.heard = []

    async def handle(self, update, context):
        if update.my_chat_member:
            await update.effective_chat.send_message(
                "<b>Lobby</b>", "HTML", reply_markup=LOBBY, disable_notification=True
            )
        elif update.callback_query:
            await self.on_press(update.callback_query)
        elif not update.effective_message.new_chat_members:
            await self.on_message(update.effective_message)

    async def on_press(self, query):
        user = query.from_user
        if query.data == "l:1:join":
            if user.id in self.opened:
                await query.answer("You are in")
            else:
                await query.answer(url=START_LINK)
            self.seated.append(user.first_name)
            text = f"<b>Lobby</b>: {escape(', '.join(self.seated))}"
            await query.edit_message_text(text, "HTML", reply_markup=LOBBY)
        elif query.data.startswith("g:"):
            await query.answer("Noted")
            await query.edit_message_text(f"You chose {query.data.split(':')[-1]}")
        else:
            await query.answer("<i>Not now</i>", show_alert=True)

    async def on_message(self, message):
        self.heard.append(message)
        if (message.text or "").startswith("/start"):
            self.opened.add(message.from_user.id)
            deadline = (
                f'Due <tg-time unix="{DEADLINE_S}" format="r">soon</tg-time>, '
                f'at <tg-time unix="{DEADLINE_S}" format="t">11:00 UTC</tg-time>'
            )
            await message.chat.send_photo(
                picture(400, 200), "🧠 <b>The <i>board</i></b>", parse_mode="HTML"
            )
            await message.chat.send_message(deadline, "HTML", reply_markup=PROMPT)
        elif message.text:
            await message.reply_html(f"Heard {escape(message.text)}")


@asynccontextmanager
async def tiny_bot(telegram):
    application = Application.builder().bot(client(telegram)).build()
    tiny = TinyBot(application.bot)
    application.add_handler(TypeHandler(object, tiny.handle))
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    async with application:
        await application.bot.set_my_commands([("play", "Choose a game"), ("rules", "How to play")])
        await application.start()
        await application.updater.start_webhook(unix=listener, webhook_url=url)
        try:
            yield tiny
        finally:
            await application.updater.stop()
            await application.stop()
