"""Keeps the score by the rulebook, from what the players saw and did. It knows no engine."""

import random
import re
from collections import Counter

from tests.support.competition import PAIR, Competition, is_pick, is_vote, is_word, prompt_on


class Refereed(Competition):
    """A pair is known by its label, since no object comes twice in a game."""

    def __init__(self, friends, **options):
        super().__init__(friends, **options)
        self.selectors, self.clues = {}, {}

    async def pick(self, person, prompt=None, token=0):
        prompt = prompt or await self.find(person, is_pick)
        self.selectors[prompt.buttons[token].text] = person
        return await super().pick(person, prompt, token)

    async def speak(self, person, prompt=None, word=None):
        prompt = prompt or await self.find(person, is_word)
        selector = self.selectors.get(PAIR.search(prompt_on(prompt))[0])
        word = await super().speak(person, prompt, word)
        self.clues[word] = person, selector
        return word

    async def send_back(self, person):
        prompt = await self.find(person, is_word)
        self.selectors[PAIR.search(prompt_on(prompt))[0]] = person
        return await self.friends.press(person, "Return to sender", prompt)

    async def one_word(self):
        """The host picks, and their neighbour speaks. Returns the word, speaker and voters."""
        await self.pick(self.people[0])
        (speaker,) = [person for person in self.people if await self.find(person, is_word)]
        word = await self.speak(speaker)
        return word, speaker, [person for person in self.people if await self.find(person, is_vote)]

    def brains(self):
        brains = Counter()
        for (voter, word), pair in self.votes.items():
            speaker, selector = self.clues[word]
            assert voter not in (speaker, selector)
            brains.update([voter, speaker] if set(pair) == set(self.said[word]) else [selector])
        return {person.name: brains[person] for person in self.people}


def fallible():
    """Voters who are right three times in five."""
    chance = random.Random(1)
    return lambda person, word, right, wrong: right if chance.random() < 0.6 else wrong


def final_scores(result):
    return {name: int(n) for name, n in re.findall(r"(?m)^\S+ (.+): (\d+) 🧠", result.text)}


def table(game):
    return next(m for m in reversed(game.posts) if game.group_heading(m) and "\n🧠 " in m.text)


async def table_scores(game):
    """Once the minute has passed that an edit of the table may wait."""
    await game.stack.advance(60_000)
    row = table(game).text.partition("🧠 ")[2].partition("\n")[0]
    return {name: int(n) for name, n in re.findall(r"(\w+) (\d+)", row)}


def clue_post(game, word):
    (post,) = (message for message in game.posts if f" says {word}\n" in message.text)
    return post
