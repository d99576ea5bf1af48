"""Telegram's side of a backup: the chats as they stood, with every button that had been sent."""

from itertools import count

import msgspec
from msgspec import Struct

from tests.support.friends import Friends
from tgbot.playground.telegram import Button, File, Group, Message, Person, markup

# Telegram never uses an id twice, and the backup remembers those of updates, messages and files.
FRESH_IDS = 10_000_000


class Sent(Struct, omit_defaults=True):
    id: int
    at_ms: int
    html: str
    keyboard: tuple[tuple[Button, ...], ...] = ()
    is_photo: bool = False


class SavedChat(Struct):
    id: int
    title: str
    messages: list[Sent]


class Circle(Struct):
    group: SavedChat
    people: list[SavedChat]  # the owner first


class Chats(Struct):
    taken_ms: int
    circles: list[Circle]


def write_chats(path, taken_ms, circles):
    saved = [Circle(_saved(each.group), [_saved(p.chat) for p in each]) for each in circles]
    path.write_bytes(msgspec.json.format(msgspec.json.encode(Chats(taken_ms, saved)), indent=1))


def read_chats(path):
    return msgspec.json.decode(path.read_bytes(), type=Chats)


def reopen(stack, chats):
    """Put the chats into a new local Telegram. Gives each group's friends by its title."""
    # The one thing that Telegram's own interface cannot do is to begin in the past.
    world, updates = stack.telegram._world, stack.telegram._updates
    world.serial, world._message_ids, updates._ids = (count(FRESH_IDS) for _ in range(3))
    circles = {}
    for circle in chats.circles:
        people = [Person(world, updates, each.id, each.title) for each in circle.people]
        for person, saved in zip(people, circle.people, strict=True):
            person.language_code = "en"
            world.users[person.id] = person
            _fill(world, person.chat, saved)
        group = Group(world, updates, "supergroup", circle.group.title, people[0])
        del world.chats[group.id]
        group.members |= dict.fromkeys(people[1:], "member")
        _fill(world, group, circle.group)
        circles[group.title] = Friends(stack, group, people)
    return circles


def _saved(chat):
    sent = [
        Sent(each.id, each.sent_ms, each.html, each.keyboard, bool(each.photo))
        for each in chat.messages
        if each.sender.is_bot
    ]
    return SavedChat(chat.id, chat.title, sent)


def _fill(world, chat, saved):
    chat.id, chat.bot_status, chat.known_to_bot = saved.id, "member", True
    chat.last_message_id = FRESH_IDS
    world.chats[chat.id] = chat
    for sent in saved.messages:
        text, entities = markup.read(sent.html, html=True)
        photo = File("an old board", "photo", b"") if sent.is_photo else None
        chat.by_id[sent.id] = Message(
            sent.id, chat, world.bot, sent.at_ms, text, entities, sent.html, sent.keyboard, photo
        )
