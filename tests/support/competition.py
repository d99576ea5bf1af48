"""Plays the Yesss! competition through the chats, as people do: by reading, tapping and typing.

Prompts are told apart by their buttons and emoji, so it plays in any language.
"""

import re
from itertools import combinations, cycle

from engine.yesss.competition.turns import UNDO_MS
from tests.support.hands import bring_up, hand_of, open_page

PAIR = re.compile(r"([1-7]) \S+ \+ ([1-7]) \S+")
OBJECT = re.compile(r"[1-7] \S+")
WORDS = [
    "meadow",
    "river",
    "music",
    "harbour",
    "winter",
    "circus",
    "garden",
    "journey",
    "kitchen",
    "island",
    "thunder",
    "market",
    "holiday",
    "forest",
    "castle",
    "picnic",
    "morning",
    "desert",
    "village",
    "parade",
    "ocean",
    "school",
    "jungle",
    "theatre",
    "summer",
    "factory",
    "legend",
    "mountain",
    "carnival",
    "museum",
    "shadow",
    "wedding",
    "harvest",
    "rocket",
    "pirate",
    "library",
    "stadium",
    "midnight",
    "airport",
    "breakfast",
    "cinema",
    "valley",
    "treasure",
    "safari",
    "hospital",
    "festival",
    "galaxy",
    "camping",
    "orchestra",
]
MOST_STEPS = 300


def pairs_in(text):
    """Each pair that a text or a label shows, as two numbers."""
    return [(int(first), int(second)) for first, second in PAIR.findall(text)]


def prompt_on(message):
    """A hand's last paragraph: its move, without the news."""
    return message.text.rpartition("\n\n")[2]


def is_pick(message):
    return sum(bool(PAIR.fullmatch(button.text)) for button in message.buttons) == 3


def is_word(message):
    return "✍" in message.text and bool(pairs_in(prompt_on(message)))


def is_ruler(message):
    """Also one that holds a vote, until its reveal."""
    return sum(bool(OBJECT.fullmatch(button.text)) for button in message.buttons) == 7


def is_vote(message):
    return is_ruler(message) and "✔" not in prompt_on(message)


def word_on(message):
    """The word that a ruler or a reveal is about."""
    return re.search(r"💬.*?<b>(.*?)</b>", message.html)[1]


def newest(person, wanted):
    return next((m for m in reversed(person.chat.messages) if wanted(m)), None)


class Competition:
    """A running game. `said` has the pair of each word, and `votes` each (person, word) vote.

    Everybody votes right, unless `choose(person, word, right, wrong)` gives another pair.
    """

    def __init__(self, friends, *, choose=None, topic=None):
        self.friends, self.stack, self.group = friends, friends.stack, friends.group
        self.people, self.topic = list(friends), topic
        self.choose = choose or (lambda person, word, right, wrong: right)
        self.said, self.votes = {}, {}
        self._words = cycle(WORDS)
        self._first_id = self.group.last_message_id

    @classmethod
    async def start(cls, friends, *choices, players=None, topic=None, choose=None):
        """`choices` are buttons of the lobby, such as `Short` and `Live`."""
        game = cls(friends, choose=choose, topic=topic)
        game.people = list(players or friends)
        await friends.start("yesss", *choices, players=players, topic=topic)
        return game

    @property
    def posts(self):
        """The bot's messages in the group since this game's lobby."""
        return [
            message
            for message in self.group.messages
            if message.id > self._first_id and message.sender.is_bot and message.topic == self.topic
        ]

    @property
    def turn(self):
        """Counted by the boards, so /status in the group throws it off."""
        return sum(bool(m.photo) and self.group_heading(m) for m in self.posts)

    @staticmethod
    def group_heading(message):
        """A board's caption starts with the game's name, and a recap's does not."""
        return message.text.startswith("Yesss!")

    @property
    def result(self):
        """The group's last word on the game, once there is one."""
        for message in self.posts:
            if any((button.callback_data or "").startswith("a:") for button in message.buttons):
                return message
        return None

    def picks(self, person):
        """The hand, in a list, if it shows such a move."""
        return self._prompts(person, is_pick)

    def words(self, person):
        return self._prompts(person, is_word)

    def rulers(self, person):
        """Those that still lack a vote."""
        return self._prompts(person, is_vote)

    def owes(self, person):
        return self.picks(person) + self.words(person) + self.rulers(person)

    def hand(self, person):
        return hand_of(person, self.group.title)

    async def find(self, person, wanted):
        """Leaf through the hand to such a move."""
        return await bring_up(self.friends, person, wanted, self.group.title)

    async def more(self, person, label):
        return await open_page(self.friends, person, label, self.group.title)

    async def pick(self, person, prompt=None, token=0):
        """Returns the pair."""
        prompt = prompt or await self.find(person, is_pick)
        button = prompt.buttons[token]
        await self.friends.press(person, button, prompt)
        return pairs_in(button.text)[0]

    async def speak(self, person, prompt=None, word=None):
        """Reply to the prompt. Returns the word."""
        prompt, word = prompt or await self.find(person, is_word), word or next(self._words)
        self.said[word] = pairs_in(prompt_on(prompt))[0]
        await self.friends.say(person, word, reply_to=prompt)
        return word

    async def vote(self, person, prompt=None, pair=None):
        """Tap two objects. Returns the second press."""
        prompt = prompt or await self.find(person, is_vote)
        word = word_on(prompt)
        pair = pair or self.choose(person, word, self.said.get(word), self.wrong_pair())
        self.votes[person, word] = pair = pair or self.wrong_pair()
        first, second = (prompt.buttons[number - 1] for number in pair)
        await self.friends.press(person, first, prompt)
        return await self.friends.press(person, second, prompt)

    def wrong_pair(self):
        """One that no recent word stands for, and that the group has not just been shown."""
        taken = list(self.said.values())[-7:]
        for message in self.posts[-7:]:
            taken += pairs_in(message.text.partition("🎯")[2].partition("\n")[0])
        return next(pair for pair in combinations(range(1, 8), 2) if pair not in taken)

    async def pick_all(self, people=None):
        await self._all(self.pick, is_pick, people)

    async def speak_all(self, people=None):
        await self._all(self.speak, is_word, people)

    async def vote_all(self, people=None):
        await self._all(self.vote, is_vote, people)

    async def reveal(self):
        """Let the seconds pass in which a vote can be undone."""
        await self.stack.advance(UNDO_MS)

    async def play_turn(self, people=None, *, idle_ms=3_600_000):
        """To the next board or the result. While only others owe a move, `idle_ms` go by."""
        people, turn = self.people if people is None else people, self.turn
        for _ in range(MOST_STEPS):
            if self.turn != turn or self.result:
                return
            if not any(map(self.owes, people)):
                await self.reveal()
                if self.turn == turn and not self.result and not any(map(self.owes, people)):
                    await self.stack.advance(idle_ms)
                continue
            for move, is_kind in (self.pick, is_pick), (self.speak, is_word), (self.vote, is_vote):
                for person in people:
                    while shown := self._prompts(person, is_kind):
                        await self._once(move, person, shown[-1], is_kind)
        raise AssertionError(f"Turn {turn} does not end.")

    async def play_to_end(self, people=None, *, idle_ms=3_600_000):
        """Returns the result."""
        while not self.result:
            await self.play_turn(people, idle_ms=idle_ms)
        return self.result

    def _prompts(self, person, is_kind):
        return [
            message
            for message in person.chat.messages
            if message.sender.is_bot
            and is_kind(message)
            and self.group.title in message.text.partition("\n")[0]
        ]

    async def _all(self, move, is_kind, people):
        for person in self.people if people is None else people:
            while self.owes(person) and (prompt := await self.find(person, is_kind)):
                await self._once(move, person, prompt, is_kind)

    async def _once(self, move, person, prompt, is_open):
        asked = prompt_on(prompt)
        await move(person, prompt)
        is_stuck = not prompt.deleted and is_open(prompt) and prompt_on(prompt) == asked
        assert not is_stuck, f"{person.name}'s move did not settle: {prompt.text}"
