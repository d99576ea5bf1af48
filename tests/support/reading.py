"""What the tests of hosting, time and groups read off a chat."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from engine.pacing import HOUR_MS
from tgbot.playground.telegram import Posted


def at(text, zone="UTC"):
    """An instant of January 2030, given as `"07 14:30"`. The stack starts at `"07 12:00"`."""
    local = datetime.fromisoformat(f"2030-01-{text}").replace(tzinfo=ZoneInfo(zone))
    return int(local.timestamp()) * 1000


def posts(chat, after=0):
    """The bot's messages, after the one with that id."""
    return [m for m in chat.messages if m.sender.is_bot and not m.sender_chat_id and m.id > after]


def saying(chat, words):
    return [message for message in posts(chat) if words in message.text]


def ever_saying(stack, chat, words):
    """As each first arrived, be it edited or deleted since."""
    arrived = (entry.message for entry in stack.telegram.log if isinstance(entry, Posted))
    return [m for m in arrived if m.chat is chat and m.sender.is_bot and words in m.text]


def rings(chat, after=0):
    return [message for message in posts(chat, after) if message.rang]


def text_of(messages):
    return "\n".join(message.text for message in messages)


def labels(message):
    return " ".join(button.text for button in message.buttons)


def times(message):
    return [e.unix_time * 1000 for e in message.entities if e.unix_time is not None]


def deadline(prompt):
    (at_ms,) = times(prompt)
    return at_ms


def hours(ms):
    """To the nearest quarter, since real seconds pass during a test."""
    return round(ms / HOUR_MS * 4) / 4


def table(group):
    return group.with_button("Play in private")


def waited_for(group):
    """The names under `Waiting for` on the table."""
    row = table(group).text.partition("Waiting for ")[2].partition("\n")[0]
    return re.split(", | and ", row) if row else []


def seats(lobby):
    """The names of the seated, each with `(host)` where the lobby says so."""
    return [row[2:] for row in lobby.text.splitlines() if row.startswith("• ")]
