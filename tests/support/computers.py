"""People who play with computers, alone or in a group.

They play well: they look up the secret pairs in the stored match, and use the computer's own words.
"""

from engine.computer import PAUSE_MS
from engine.yesss.computer import give_clue
from tests.support.competition import MOST_STEPS, Competition
from tests.support.friends import Friends


async def stranger(stack, name="Ada", language="en"):
    """Somebody who has just pressed Start. The bot is in no group of theirs."""
    person = stack.telegram.user(name, language_code=language)
    # The drivers know a game's prompts by its group's title, and an empty one is in any heading.
    friends = Friends(stack, stack.telegram.group("", person), [person])
    await friends.say(person, "/start")
    return friends, person


async def running_match(stack):
    (match,) = [m for m in await stack.documents("match") if m["life"]["phase"] == "playing"]
    return match


def result_in(chat, after=0):
    found = (m for m in reversed(chat.messages) if m.id > after)
    return next((m for m in found if any(b.text.startswith("🔁") for b in m.buttons)), None)


class WithComputers(Competition):
    """A competition whose people vote right, whoever said the word."""

    async def play_move(self):
        """One move of each person who owes any, or else a computer's pause."""
        if not any(map(self.owes, self.people)):
            await self.stack.advance(PAUSE_MS)
        for person in self.people:
            if self.picks(person):
                await self.pick(person)
            elif self.words(person):
                await self.speak(person, word=await self._good_word(person))
            elif self.rulers(person):
                turn = (await running_match(self.stack))["state"]["turn"]
                self.said |= {p["word"]: p["pair"] for p in turn["propositions"] if "word" in p}
                await self.vote(person)

    async def play_out(self):
        """Returns the result in the first person's chat."""
        chat = self.people[0].chat
        since = chat.messages[-1].id
        for _ in range(MOST_STEPS):
            if result := result_in(chat, since):
                return result
            await self.play_move()
        raise AssertionError("The game does not end.")

    async def _good_word(self, person):
        match = await running_match(self.stack)
        state, members = match["state"], match["roster"]["members"]
        number, propositions = state["turn"]["number"], state["turn"]["propositions"]
        pair = next(
            p["pair"]
            for p in propositions
            if members[str(p["speaker"])]["user_id"] == person.id and "pair" in p
            if not {"word", "reveal"} & p.keys()
        )
        board = state["objects"][7 * number - 7 : 7 * number]
        return give_clue(tuple(pair), board, match["venue"]["language"], avoid=self.said)
