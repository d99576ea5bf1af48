"""Applause for something that a player has told. Anybody in the group may give it."""

from dataclasses import dataclass

from tgbot.service import notices
from tgbot.service.commands import Command
from tgbot.service.match.document import MARKS
from tgbot.service.match.roster import Seat
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

MOST_APPLAUDERS = 100


@dataclass(frozen=True)
class Applaud(Command[None]):
    """Each person has one of the marks to give for each item, and may change it."""

    match_id: str
    item: str
    mark: int

    async def run(self, session: Session) -> None:
        table, asker = await session.open(self.match_id), session.asker
        if table is None or table.state is None or asker.user_id is None:
            raise Refused(Why.GAME_OVER)
        roster, performer = table.roster, table.game.performances(table.state).get(self.item)
        in_group = asker.place is not None and asker.place.chat_id == table.venue.chat_id
        may = in_group or (asker.place is None and roster.player_of(asker.user_id))
        if performer is None or self.mark not in range(MARKS) or not may:
            raise Refused(Why.STALE_BUTTON)
        if performer == roster.player_of(asker.user_id):
            raise Refused(Why.OWN_STORY)
        given, who = table.match.applause.setdefault(self.item, {}), roster.alias(asker.user_id)
        if given.get(who) != self.mark and (who in given or len(given) < MOST_APPLAUDERS):
            given[who] = self.mark
            if roster.members[performer].seat is Seat.TAKEN:
                table.tell(notices.Applauded(to=performer, item=self.item))
