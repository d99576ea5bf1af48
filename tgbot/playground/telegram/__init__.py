"""A strict local Telegram: a Bot API server for the bot, and a Python API for the people.

async with LocalTelegram(token, clock.now_ms).serve() as telegram:
    ...  # Start a bot whose API address is telegram.url.
    ann = telegram.user("Ann")
    group = telegram.group("Friends", ann)
    await group.add_bot()
    await ann.say("/yesss@yesnope_bot", group)
    lobby = await telegram.until(lambda: group.with_button("Join"))
    press = await ann.press(lobby, "Join")
    assert press.toast and not telegram.refused
"""

from tgbot.playground.telegram import errors
from tgbot.playground.telegram.errors import Refusal
from tgbot.playground.telegram.faults import Fault, Intercepted, Lost
from tgbot.playground.telegram.group import Group
from tgbot.playground.telegram.local import LocalTelegram
from tgbot.playground.telegram.log import Answered, Call, Deleted, Edited, Entry, Posted, Pressed
from tgbot.playground.telegram.markup import Entity
from tgbot.playground.telegram.model import Button, Chat, File, Message, Press, User
from tgbot.playground.telegram.person import NotPossibleError, Person

__all__ = [
    "Answered",
    "Button",
    "Call",
    "Chat",
    "Deleted",
    "Edited",
    "Entity",
    "Entry",
    "Fault",
    "File",
    "Group",
    "Intercepted",
    "LocalTelegram",
    "Lost",
    "Message",
    "NotPossibleError",
    "Person",
    "Posted",
    "Press",
    "Pressed",
    "Refusal",
    "User",
    "errors",
]
