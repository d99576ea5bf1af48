"""A move in a game, whoever makes it and however."""

from dataclasses import dataclass

from engine.game import Action, Refusal
from engine.table import Player
from tgbot.service.commands import Command
from tgbot.service.match.authority import require_running, require_seat
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.seats import show_presence
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session


@dataclass(frozen=True, slots=True)
class Moved:
    player: Player
    # The ids of the moves that this player owed before it, and owes no longer.
    settled: tuple[str, ...]


@dataclass(frozen=True)
class MakeMove(Command[Moved]):
    match_id: str
    action: Action
    # The one player who may make it, if it came from a button that was made for them.
    owner: Player | None = None

    async def run(self, session: Session) -> Moved:
        table = await session.open(self.match_id)
        if table is None:
            raise Refused(Why.GAME_OVER)
        player = require_mover(session, table, self.owner)
        require_running(table)
        show_presence(table, player)
        owed = {key: due.kind for key, due in table.clock.dues.items() if due.player == player}
        step = table.game.apply(table.state, player, self.action, table.game_ms)
        if isinstance(step, Refusal):
            raise Refused(step, table.id, player=player)
        table.take(step, seen_only_by=player if table.game.is_private(self.action) else None)
        table.happened.moved = True
        settled = tuple(each for each in owed if each not in table.clock.dues)
        for move_id in settled:
            await _practise(session, table, player, owed[move_id])
        return Moved(player, settled)


def require_mover(session: Session, table: OpenMatch, owner: Player | None) -> Player:
    roster, user_id = table.roster, session.asker.user_id
    if table.in_lobby:
        raise Refused(Why.STALE_BUTTON)
    if not table.playing and not (roster.seat_of(user_id) and table.game.lingers(table.state)):
        raise Refused(Why.GAME_OVER)
    if owner is not None and owner != roster.player_of(user_id):
        raise Refused(Why.BORROWED)
    return require_seat(session, table)


async def _practise(session: Session, table: OpenMatch, player: Player, kind: str) -> None:
    """Only a person's first moves of a kind need their profile."""
    member, game = table.roster.members[player], table.match.game
    if kind not in member.knows and (profile := await session.unit.get(Profile, member.user_id)):
        profile.practise(game, kind)
        member.knows = profile.knows(game)
