"""YeahNOPE played through the chats, in English. A tile is named by its place, from 0 to 11."""

import re
from collections import Counter

from engine.yeahnope.story import SUSPENSE_MS
from tests.support.hands import bring_up, hand_of, search
from tgbot.chat.projector.matches import LAZY_MS


class YeahNope:
    def __init__(self, friends, players):
        self.friends, self.players, self.stack = friends, players, friends.stack
        self._since = friends.group.last_message_id

    @classmethod
    async def start(cls, friends, *choices, players=None, topic=None):
        """`choices` are lobby buttons. The first player claims the birthday, and so tells first."""
        game = cls(friends, list(players or friends))
        await friends.start("yeahnope", *choices, "birthday", players=game.players, topic=topic)
        return game

    @property
    def choosing(self):
        """Those who hold ten cards."""
        return [person for person in self.players if person.chat.with_button("Draw again")]

    async def play_card(self, storyteller, number=1):
        hand = await bring_up(self.friends, storyteller, lambda m: _shows(m, "", "Draw again"))
        card = re.search(rf"^{number}\. (.+)$", hand.text, re.MULTILINE)[1]
        await self.friends.press(storyteller, str(number), hand)
        return Story(self, storyteller, card)

    async def play_on(self, chance):
        """Play every story that is left, at random. Returns the points that the rulebook gives."""
        points = Counter()
        while self.choosing:
            stories = [await self.play_card(person) for person in self.choosing]
            going = stories
            while going := [story for story in going if not story.over]:
                for story in going:
                    await story.choose_at_random(chance)
                # Every tile is chosen before any is answered, so that the stories overlap.
                for story in going:
                    await story.answer_at_random(chance)
                await self.reveal()
            for story in stories:
                points.update(story.points)
        return {person.name: points[person.name] for person in self.players}

    async def break_tie(self):
        """If there is one: nobody tells, and everybody votes for the first name on their ballot."""
        for person in self.players:
            while prompt := _newest(person.chat, "You share the lead"):
                await self.friends.press(person, "Skip", prompt)
        for person in self.players:
            if prompt := ballot(person):
                await self.friends.press(person, prompt.buttons[0], prompt)

    async def reveal(self):
        await self.stack.advance(SUSPENSE_MS)

    @property
    def result(self):
        """None while the game runs."""
        newer = (m for m in reversed(self.friends.group.messages) if m.id > self._since)
        return next((m for m in newer if "Final scores" in m.text), None)

    @property
    def scores(self):
        """By name, as the group sees them."""
        messages = reversed(self.friends.group.messages)
        table = self.result or next(m for m in messages if re.search(r"Round \d of", m.text))
        rows = re.findall(r"^(\d+)  (\S+)", table.text, re.MULTILINE)
        return {name: int(points) for points, name in rows}

    async def settled_scores(self):
        """Outside live play, the group's table may lag."""
        await self.stack.advance(LAZY_MS)
        return self.scores


class Story:
    """One card on the table. `points` is kept from the moves made here, not read from the bot."""

    def __init__(self, game, storyteller, card):
        self.game, self.friends, self.storyteller, self.card = game, game.friends, storyteller, card
        seat = game.players.index(storyteller)
        self.inside = game.players[seat + 1 :] + game.players[:seat]
        self.tiles = [button.text for button in self.message.buttons]
        self.played, self.points, self.over = [], {}, False

    @property
    def message(self):
        """The card's post in the group."""
        return self._posts()[0]

    @property
    def recap(self):
        """The group's post for its end."""
        return self._posts()[1]

    def _posts(self):
        heading = f"{self.storyteller.name}’s story\n🃏 {self.card}\n"
        return [m for m in self.friends.group.messages if heading in f"{m.text}\n"]

    def prompt(self, person, label=""):
        """Their hand, if it shows this card and has such a button."""
        hand = hand_of(person, "YeahNOPE")
        return hand if hand and self._is_on(hand, label) else None

    async def owed(self, person, label=""):
        """Leaf through their moves to such a one. None if they owe none."""
        return await bring_up(self.friends, person, lambda m: self._is_on(m, label), "YeahNOPE")

    async def find(self, person, label=""):
        """Look under More too."""
        return await search(self.friends, person, lambda m: self._is_on(m, label), "YeahNOPE")

    def _is_on(self, hand, label):
        return _shows(hand, self.card, label)

    async def press(self, person, label):
        prompt = await self.find(person, label)
        assert prompt, f"{person.name} has no button {label!r} for {self.card!r}"
        return await self.friends.press(person, label, prompt)

    async def pick(self, guesser, tile):
        return await self.press(guesser, self.tiles[tile])

    async def choose(self, tile):
        """Everybody still in backs this tile, or stays in once it has its majority."""
        for guesser in self.inside:
            if not await self.owed(guesser) and self.message.buttons[1:]:
                await self.find(guesser, self.tiles[tile])
            if self.prompt(guesser, self.tiles[tile]):
                await self.pick(guesser, tile)
            elif self.prompt(guesser, "Stay in"):
                await self.press(guesser, "Stay in")
        self.played.append(tile)

    async def go_out(self, guesser):
        await self.press(guesser, "OUT")
        await self.press(guesser, "OUT")
        self.inside.remove(guesser)

    async def answer(self, yeah):
        return await self.press(self.storyteller, "✅ YEAH" if yeah else "❌ NOPE")

    async def play(self, tile, yeah):
        """A tile is chosen, answered and revealed."""
        await self.choose(tile)
        await self.answer(yeah)
        await self.game.reveal()

    async def answer_ahead(self, true_tiles):
        await self.press(self.storyteller, "Answer ahead")
        for tile in true_tiles:
            await self.pick(self.storyteller, tile)
        return await self.press(self.storyteller, "Seal")

    async def choose_at_random(self, chance):
        for guesser in list(self.inside) if self.played else ():
            if chance.random() < 0.4:
                await self.go_out(guesser)
                self.points[guesser.name] = len(self.played)
        if self.inside:
            await self.choose(chance.choice([t for t in range(12) if t not in self.played]))
        else:
            self.over = True

    async def answer_at_random(self, chance):
        if self.over:
            return
        yeah = len(self.played) < 4 and chance.random() < 0.5
        await self.answer(yeah)
        if not yeah:
            self.points[self.storyteller.name] = len(self.played)
            self.over = True


def ballot(person):
    return _newest(person.chat, "Who told the best story?")


def _shows(message, words, label):
    return words in message.text and any(label in button.text for button in message.buttons)


def _newest(chat, words, label=""):
    for message in reversed(chat.messages):
        if _shows(message, words, label):
            return message
    return None
