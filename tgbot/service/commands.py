"""What can be asked of the service.

A command is a frozen value, named in the imperative. Each is defined beside the code that carries
it out, and names the type of its outcome. If it cannot be carried out, it raises `Refused`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from tgbot.service.match.open_match import OpenMatch
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

OutcomeT = TypeVar("OutcomeT", covariant=True)


@dataclass(frozen=True)
class Command(ABC, Generic[OutcomeT]):
    @abstractmethod
    async def run(self, session: Session) -> OutcomeT: ...


@dataclass(frozen=True)
class MatchCommand(Command[OutcomeT]):
    """A command about a match that is in its lobby or being played."""

    match_id: str

    async def run(self, session: Session) -> OutcomeT:
        table = await session.open(self.match_id)
        if table is None or not table.open:
            raise Refused(Why.GAME_OVER)
        if player := table.roster.seat_of(session.asker.user_id):
            table.roster.members[player].missed_ms = None
        return await self.run_at(session, table)

    @abstractmethod
    async def run_at(self, session: Session, table: OpenMatch) -> OutcomeT: ...
