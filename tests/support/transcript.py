"""A game as each chat saw it, to be read by people and compared by tests."""

import os
import re
from pathlib import Path

from tgbot.playground.telegram import Deleted, Edited, Posted, Pressed

FOLDER = Path(__file__).parent.parent / "transcripts"


def transcript(telegram, chats, *, edits=True):
    """Without `edits`, each message shows as it first arrived."""
    sections = []
    for chat in chats:
        lines = [f"======== {chat.title} ({'private' if chat.kind == 'private' else 'group'})"]
        # Private chats share one sequence of ids, so theirs depend on which was served first.
        posted = [e.message for e in telegram.log if isinstance(e, Posted)]
        ids = [message.id for message in posted if message.chat is chat and message.sender.is_bot]
        numbers = {message_id: number for number, message_id in enumerate(ids, 1)}
        for entry in telegram.log:
            if isinstance(entry, Pressed) and entry.press.message.chat is chat:
                press = entry.press
                toast = f" → {press.toast}" if press.toast else ""
                lines.append(f"\n{press.user.name} presses [{press.label}]{toast}")
            elif isinstance(entry, Posted) and entry.message.chat is chat:
                lines += _message(
                    entry.message, numbers, "rings" if entry.message.rang else "silent"
                )
            elif edits and isinstance(entry, Edited) and entry.message.chat is chat:
                lines += _message(entry.message, numbers, "edited")
            elif edits and isinstance(entry, Deleted) and entry.message.chat is chat:
                lines.append(f"\n#{numbers[entry.message.id]} deleted")
        sections.append("\n".join(line.rstrip() for line in lines))
    # A test takes a few real seconds, which can carry a time into the next minute.
    return re.sub(r"(?<=\d\d:)\d\d", "··", "\n\n\n".join(sections)) + "\n"


def _message(message, numbers, how):
    file = f"<{message.file.kind}> " if message.file else ""
    if not message.sender.is_bot or message.service:
        reply = f" (to #{numbers.get(message.reply_to.id)})" if message.reply_to else ""
        return [f"\n{message.sender.name}{reply}: {file}{message.text}"]
    rows = (" ".join(f"[{button.text}]" for button in row) for row in message.keyboard)
    body = [*f"{file}{message.text}".splitlines(), *rows]
    if how != "edited":
        how += f", in reply to #{numbers.get(message.reply_to.id)}" if message.reply_to else ""
        how += ", with confetti" if message.effect_id else ""
    return [f"\n#{numbers[message.id]} {how}", *(f"  | {line}" for line in body)]


def assert_transcript(name, text):
    """`UPDATE_TRANSCRIPTS=1 make test` records a change. Read it before you commit it."""
    path = FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        FOLDER.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
