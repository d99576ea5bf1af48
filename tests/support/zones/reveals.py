"""The reveals of a game, as the group's posts have them, and whether a player has read each."""

import re
from dataclasses import dataclass

from tgbot.playground.telegram import Edited, Posted

PAIR = re.compile(r"🎯 [1-7] (\S+) \+ [1-7] (\S+)")
WORD = re.compile(r" says (\S+)")
STORYTELLER = re.compile(r"(\w+)’s story\n🃏 (.+)")
ANSWER = re.compile(r"^(.+) → \S+ (YEAH|NOPE)$", re.MULTILINE)


@dataclass(frozen=True)
class RevealedPair:
    emoji: str
    word: str

    def is_in(self, line, reader):
        return self.emoji in line and self.word in line


@dataclass(frozen=True)
class RevealedAnswer:
    storyteller: str
    card: str
    tile: str
    answer: str

    def is_in(self, line, reader):
        whose = "Your story" if reader == self.storyteller else f"{self.storyteller}’s story"
        return whose in line and f"{self.tile}? {self.answer}" in line


def reveals_in(post):
    if pair := PAIR.search(post):
        word = WORD.search(post)
        return [RevealedPair(pair[1] + pair[2], word[1] if word else "")]
    if story := STORYTELLER.search(post):
        return [RevealedAnswer(*story.groups(), *answer) for answer in ANSWER.findall(post)]
    return []


class Reader:
    """Reads the messages that came since the last look, and the last one. No edit above is seen."""

    def __init__(self):
        self._read_id = 0
        self._lines, self._seen = set(), set()

    def look(self, chat):
        for message in chat.messages:
            if message.id > self._read_id or message is chat.messages[-1]:
                self._lines.update(message.text.splitlines())
        self._read_id = chat.last_message_id

    def has_not_seen(self, reveals, name):
        for reveal in reveals - self._seen:
            if any(reveal.is_in(line, name) for line in self._lines):
                self._seen.add(reveal)
        return reveals - self._seen


def first_told(log, group, people):
    """When each reveal first stood in the group, and when in each person's chat."""
    posts = [entry for entry in log if isinstance(entry, Posted | Edited)]
    in_group, in_private = {}, {person: {} for person in people}
    for post in (post for post in posts if post.message.chat is group):
        for reveal in reveals_in(post.message.text):
            in_group.setdefault(reveal, post.at_ms)
    for person, told in in_private.items():
        lines = {}
        for post in (post for post in posts if post.message.chat is person.chat):
            for line in post.message.text.splitlines():
                lines.setdefault(line, post.at_ms)
        for line, at_ms in lines.items():
            for reveal in in_group.keys() - told.keys():
                if reveal.is_in(line, person.name):
                    told[reveal] = at_ms
    return in_group, in_private
