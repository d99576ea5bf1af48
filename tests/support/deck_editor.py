"""An admin at work on a group's own cards."""


class Editor:
    """The group's owner, who has opened its deck in private."""

    def __init__(self, friends):
        self.friends, self.stack, self.admin = friends, friends.stack, friends.people[0]

    async def open(self):
        [link] = await self.friends.command(self.admin, "/deck")
        await self.admin.open_link(link.buttons[0].url)
        await self.stack.settle()
        return self

    @property
    def last(self):
        return self.admin.chat.messages[-1]

    async def paste(self, cards):
        [answer] = await self.friends.say(self.admin, "\n".join(cards))
        return answer

    async def upload(self, name, content):
        await self.admin.send_document(name, content)
        await self.stack.settle()
        return self.last

    async def press(self, label, message=None):
        return await self.friends.press(self.admin, label, message)

    async def add(self, cards):
        await self.press("Add them", await self.paste(cards))

    async def stored(self):
        """The cards of all groups."""
        return [c for deck in await self.stack.documents("deck") for c in deck.get("cards", [])]
