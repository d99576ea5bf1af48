"""A group of people who use the bot as people do. Each action waits until all has come to rest."""

from tests.support.rules.tabletop import NAMES


class Friends:
    """The first owns the group. Iterating gives the people."""

    def __init__(self, stack, group, people):
        self.stack, self.group, self.people = stack, group, people

    def __iter__(self):
        return iter(self.people)

    @classmethod
    async def gather(cls, stack, people=3, *, title="Friends", language="en", met=True, **kind):
        """`people` is a count, or a list of names or persons. Unless `met` is false, each has
        already opened a private chat with the bot."""
        telegram = stack.telegram
        people = [
            telegram.user(each, language_code=language) if isinstance(each, str) else each
            for each in (NAMES[:people] if isinstance(people, int) else people)
        ]
        friends = cls(stack, telegram.group(title, *people, **kind), people)
        await friends.group.add_bot()
        for person in people if met else ():
            if not person.chat.has_bot:
                await person.say("/start")
        await stack.settle()
        return friends

    async def command(self, person, text, **how):
        """Send a command in the group, and return the bot's new messages there."""
        name, _, argument = text.partition(" ")
        addressed = f"{name}@{self.stack.telegram.bot.username} {argument}".strip()
        sent = await person.say(addressed, self.group, **how)
        await self.stack.settle()
        return [message for message in self.group.messages if message.id > sent.id]

    async def say(self, person, text, **how):
        """Write in private, and return the bot's new messages there."""
        sent = await person.say(text, **how)
        await self.stack.settle()
        return [message for message in sent.chat.messages if message.id > sent.id]

    async def press(self, person, label, message=None):
        """By default on the newest message with that button: in private, or else in the group."""
        message = message or person.chat.with_button(label) or self.group.with_button(label)
        assert message, f"{person.name} sees no button {label!r}"
        press = await person.press(message, label)
        await self.stack.settle()
        return press

    async def lobby(self, game, *choices, players=None, topic=None):
        """The first player opens a lobby and presses `choices`; the others join."""
        host, *others = players or self.people
        posted = await self.command(host, f"/{game}", topic=topic)
        lobby = next(message for message in posted if _verb(message, "start"))
        for person in others:
            await self.press(person, _verb(lobby, "join"), lobby)
        for label in choices:
            await self.press(host, label, lobby)
        return lobby

    async def start(self, game, *choices, players=None, topic=None):
        lobby = await self.lobby(game, *choices, players=players, topic=topic)
        await self.press((players or self.people)[0], _verb(lobby, "start"), lobby)
        return lobby


def _verb(message, verb):
    """A lobby's button, in whichever language."""
    return next((b for b in message.buttons if (b.callback_data or "").endswith(f":{verb}")), None)
