"""A game at the playground's table that is played move by move, and watched on its page."""

from contextlib import asynccontextmanager
from random import Random

from engine.yesss.competition.turns import UNDO_MS
from tests.support.friends import Friends
from tests.support.hands import hand_of
from tgbot.playground.habits import Routine
from tgbot.playground.page import create_app
from tgbot.playground.party import Party

CHAT = {"width": 390, "height": 660}
MOST_MOVES = 200
# The line with the reader's points, which follows the news.
STANDING = ("🧠", "🏅")


def news_on(hand):
    """Its lines of news, once somebody has scored."""
    *news, last = hand.text.split("\n\n")[1].splitlines()
    return news if last.startswith(STANDING) else []


async def phone_chat(browser, url, **options):
    """The visitor's private chat, in a window that leaves its messages exactly CHAT."""
    page = await browser.new_page(viewport=CHAT, reduced_motion="reduce", **options)
    await page.goto(url)
    await page.get_by_role("button", name="Hide the hint").click()
    await page.get_by_role("button", name="Private chat").click()
    chat = page.locator("#private .log")
    around = CHAT["height"] - round((await chat.bounding_box())["height"])
    await page.set_viewport_size(CHAT | {"height": CHAT["height"] + around})
    return chat


def drawn(message, chat):
    """The message on the page, once its latest edit is there."""
    return chat.locator(f'[data-id="{message.id}"][data-edits="{message.edits}"]')


class Evening:
    """Everybody plays as a stand-in would, but the visitor only when nobody else can move."""

    def __init__(self, stack, party, seed):
        people = [player.person for player in party.players]
        self.stack, self.group, self.visitor = stack, party.group, people[0]
        self.friends = Friends(stack, party.group, people)
        self._own, *self._others = (
            Routine(person, party.group, Random(seed + n)) for n, person in enumerate(people)
        )

    @classmethod
    @asynccontextmanager
    async def served(cls, stack, language="en", *, guests=(), seed=0):
        """The page is at `stack.telegram.url`. `guests` are names, beyond the usual four."""
        party = Party(stack.telegram, stack.clock)
        for name in guests:
            await party.add_player(name, language, stand_in=True)
        evening = cls(stack, party, seed)
        for person in evening.friends:
            person.language_code = language
        await party.group.add_bot()
        for person in evening.friends:
            await person.say("/timezone London")
        await stack.settle()
        async with stack.telegram.serve(app=create_app(party)):
            yield evening

    async def hands(self):
        """The visitor's hand before each of their moves, until the game is over."""
        for _ in range(MOST_MOVES):
            while await self._others_move():
                pass
            if not (move := self._own.next_move()):
                return
            if move.message is hand_of(self.visitor):
                yield move.message
            await self._own.make(move)
            await self.stack.settle()

    async def _others_move(self):
        """Whether anything happened."""
        before = len(self.stack.telegram.log)
        for routine in self._others:
            if move := routine.next_move():
                await routine.make(move)
                await self.stack.settle()
        await self.stack.advance(UNDO_MS)
        return len(self.stack.telegram.log) > before
