"""Turns what format 1 kept of a chat into entries and records of this format."""

import msgspec

from tgbot.chat.entries import Post, Unbutton
from tgbot.chat.projector.given import Given, Shown
from tgbot.service.marks import DRAWN
from tgbot.store import keys
from tgbot.store.boxes import Box
from tgbot.store.format1 import AdoptedPost, Adoption, OldPost, Remains


def adoption(box: Box, remains: Remains) -> Adoption:
    given = given_of(box, remains)
    posts = []
    for old in remains.posts:
        subject, key = _split(old.slot)
        body = _entry(old, key, given.get(subject))
        text = msgspec.json.encode(body).decode() if body else ""
        posts.append(AdoptedPost(old.slot, old.stored.decode(), subject, DRAWN, text))
    records = {subject: stored for subject, each in given.items() if (stored := each.write())}
    return Adoption(box.name, records, posts)


def given_of(box: Box, remains: Remains) -> dict[str, Given]:
    given: dict[str, Given] = {}
    for old in (*reversed(remains.past), *remains.sent):
        subject, key = _split(old.slot)
        if old.chat_id != box.chat_id:
            continue
        record = given.setdefault(subject, Given(box.chat_id))
        if old in remains.sent:
            record.slots[key] = Shown(old.message_id, old.digest, has_buttons=None)
        else:
            record.remember(old.message_id, key)
    return given


def _entry(old: OldPost, key: str, given: Given | None) -> Post | Unbutton | None:
    if old.mode == "strip":
        shown = given.slots.pop(key, None) if given else None
        return Unbutton(shown.message_id) if shown else None
    try:
        post = msgspec.json.decode(old.json, type=Post)
    except msgspec.DecodeError:
        return None
    if old.mode == "once":
        return post
    if old.mode != "retired":
        return msgspec.structs.replace(post, slot=key, edits_slot=True)
    message = msgspec.structs.replace(post.message, buttons=())
    if given and (shown := given.slots.pop(key, None)):
        given.remember(shown.message_id, key)
        return Post(message, post.topic, shown.message_id, given.chat_id)
    # A prompt that closed before it went out is not sent.
    return None if post.message.buttons else post


def _split(slot: str) -> tuple[str, str]:
    subject, _, key = slot.rpartition(":")
    return subject or keys.REPLIES, key
