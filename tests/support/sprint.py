"""A sprint played through the chats, in English. A pair is written as people type it: `"24"`."""

import re
from itertools import combinations

PAIRS = [a + b for a, b in combinations("1234567", 2)]
WORDS = [
    *("music", "river", "winter", "picnic", "circus", "pirate", "garden"),
    *("castle", "desert", "market", "island", "forest", "museum", "wizard"),
    *("harbour", "jungle", "attic", "parade", "safari", "voyage", "bakery"),
]


class Sprint:
    def __init__(self, friends, players):
        self.friends, self.players, self.stack = friends, players, friends.stack
        self._since = friends.group.last_message_id

    @classmethod
    async def start(cls, friends, *, players=None, ready=True, topic=None):
        """From the lobby to a running clock; with `ready=False`, only as far as Ready."""
        sprint = cls(friends, list(players or friends))
        await friends.start("sprint", players=sprint.players, topic=topic)
        for person in sprint.players if ready else ():
            await friends.press(person, "Ready")
        return sprint

    async def clue(self, speaker, pair, word):
        return await self.friends.say(speaker, f"{pair} {word}")

    async def answer(self, person, pair, word=None):
        """Tap a pair on the ruler in hand, or on that of `word`. Returns the last toast."""
        for _ in PAIRS:
            if word in (None, word_on(ruler(person))):
                return await self.tap(person, pair, ruler(person))
            await self.friends.press(person, "Next", ruler(person))
        raise LookupError(f"{person.name} cannot reach the clue {word!r}.")

    async def tap(self, person, pair, message):
        for button in [message.buttons[int(number) - 1] for number in pair]:
            press = await self.friends.press(person, button, message)
        return press.toast

    async def play(self, pair, answer=None, *, speaker=None, guesser=None):
        """One clue and its answer, which by default is right."""
        speaker = speaker or self.players[0]
        guesser = guesser or next(person for person in self.players if person is not speaker)
        word = WORDS[PAIRS.index(pair)]
        await self.clue(speaker, pair, word)
        return await self.answer(guesser, answer or pair, word)

    async def run_out(self):
        await self.stack.advance_to(await self.deadline_ms())

    async def deadline_ms(self):
        """The stored deadline: of the wait for Ready, and then of the sprint."""
        (match,) = [m for m in await self.stack.documents("match") if _is_running(m)]
        return match["state"]["deadline_ms"] + match["clock"].get("lag_ms", 0)

    @property
    def scoreboard(self):
        return self._in_group(lambda m: "Team score" in m.text and not _is_result(m))

    @property
    def result(self):
        """The group's last word on this sprint, or None while it runs."""
        return self._in_group(lambda m: "Yesss! sprint" in m.text and _is_result(m))

    @property
    def score(self):
        """As the group sees it."""
        shown = re.search(r"Team score: (−?\d+)", (self.result or self.scoreboard).text)
        return int(shown[1].replace("−", "-"))

    def _in_group(self, fits):
        newer = (m for m in reversed(self.friends.group.messages) if m.id > self._since)
        return next(filter(fits, newer), None)


def ruler(person):
    return person.chat.with_button("Next")


def word_on(message):
    return re.search(r" says: (\S+)", message.text)[1]


def _is_result(message):
    return any("Play again" in button.text for button in message.buttons)


def _is_running(match):
    return (match.get("state") or {}).get("phase") in ("ready", "running")
