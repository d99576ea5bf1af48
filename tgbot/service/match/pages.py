"""Playing on a game's own page, in place of the private chat.

While a player has a page open, their chat is not marked for the game, takes no room in the flood
budget, and holds up no shared clock. Whoever serves a page must see to it that it is closed.
"""

from dataclasses import dataclass

from tgbot.service.commands import Command, MatchCommand
from tgbot.service.match.authority import require_seat
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.session import Session


@dataclass(frozen=True)
class OpenPage(MatchCommand[None]):
    """A player has one page in a match, so this one takes the place of any other."""

    page: str

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        table.roster.members[require_seat(session, table)].page = self.page


@dataclass(frozen=True)
class ClosePage(Command[None]):
    """Its player goes on in the chat, unless they have opened another since."""

    match_id: str
    page: str

    async def run(self, session: Session) -> None:
        table = await session.open(self.match_id)
        # After the end the page stays on record, or the chat would be sent all that it was spared.
        if table and table.open:
            for member in table.roster.members.values():
                if member.page == self.page:
                    member.page = ""
