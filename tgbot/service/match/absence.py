"""Being away by choice, in all one's games and lobbies at once."""

from dataclasses import dataclass

from engine.table import Presence
from tgbot.service import notices
from tgbot.service.commands import Command
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.seats import show_presence
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session


@dataclass(frozen=True)
class GoAway(Command[None]):
    async def run(self, session: Session) -> None:
        tables = await _seated_at(session)
        if not tables:
            raise Refused(Why.IN_NO_GAME)
        for table in tables:
            player = table.roster.seat_of(session.asker.user_id)
            assert player is not None
            table.roster.members[player].excused = True
            if table.in_lobby:
                table.lobby.drop_claims(player)
            elif player not in table.away:
                table.tell(notices.WentAway(to=None, player=player, excused=True))
                table.set_presence(player, Presence.AWAY)


@dataclass(frozen=True)
class ComeBackEverywhere(Command[None]):
    async def run(self, session: Session) -> None:
        for table in await _seated_at(session):
            player = table.roster.seat_of(session.asker.user_id)
            assert player is not None
            show_presence(table, player)


async def _seated_at(session: Session) -> list[OpenMatch]:
    profile = await session.profile()
    tables = [table for table in await session.matches_of(profile) if not table.alone]
    return [table for table in tables if table.open and table.roster.seat_of(profile.user_id)]
