"""When a match's computers think, and the moves that come of it.

What they have yet to think about is a document beside the match, with a wake-up of its own, which
the clock hands to the thinker and not to the timers' worker. A move and the end of its task are one
commit, so a job that is lost or repeated neither drops a move nor makes it twice.
"""

import logging
from random import Random
from typing import Any, ClassVar

from msgspec import Struct

from engine.computer import AnyComputer, Sight, Task
from engine.game import Refusal, chance
from engine.table import Player
from tgbot.service import dealing, notices
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.session import Session
from tgbot.store.documents import MINDS, Document

logger = logging.getLogger(__name__)

# Between two moves for one task, such as turning to a clue and answering it.
FOLLOW_UP_MS = 300
TASKS_REMEMBERED = 20


class Mind(Struct, omit_defaults=True):
    # By task, the game time at which it is due. None for one that was passed.
    due_ms: dict[str, int | None] = {}
    done: tuple[str, ...] = ()
    thoughts: int = 0


class Minds(Document, kw_only=True):
    """Stored under the id of the match, for as long as that is played."""

    kind: ClassVar[str] = MINDS
    seed: int
    of: dict[Player, Mind] = {}


async def follow(session: Session, table: OpenMatch) -> None:
    """Start the pause of each new task, drop those that are gone, and set the wake-up."""
    computer = table.game.computer() if table.roster.has_had_computers else None
    if computer is None or table.in_lobby:
        return
    minds = await session.unit.get(Minds, table.id)
    if not table.playing:
        if minds:
            session.unit.delete(Minds, table.id)
        return
    if minds is None:
        session.unit.add(minds := Minds(id=table.id, seed=dealing.new_seed()))
    minds.of = {player: minds.of.get(player, Mind()) for player in table.roster.computers()}
    for player, mind in minds.of.items():
        mind.due_ms = {
            task.id: mind.due_ms.get(task.id, table.game_ms + task.pause_ms)
            for task in computer.tasks(_sight(table, player, mind))
        }
    times = [ms for mind in minds.of.values() for ms in mind.due_ms.values() if ms is not None]
    minds.wake_ms = min(times) + table.clock.lag_ms if times and _may_move(table) else None


async def think(session: Session, match_id: str) -> None:
    """Each computer takes up its most overdue task, if it has one."""
    minds, table = await session.unit.get(Minds, match_id), await session.open(match_id)
    computer = table.game.computer() if table else None
    if minds is None or table is None or computer is None:
        session.unit.delete(Minds, match_id)
        return
    for player in table.roster.computers():
        if not (_may_move(table) and (mind := minds.of.get(player))):
            continue
        sight = _sight(table, player, mind)
        due = {
            task: at_ms
            for task in computer.tasks(sight)
            if (at_ms := mind.due_ms.get(task.id)) is not None and at_ms <= table.game_ms
        }
        if due:
            task = min(due, key=due.__getitem__)
            mind.thoughts += 1
            if _move(table, computer, task, sight, chance(minds.seed, player, mind.thoughts)):
                mind.due_ms[task.id] = table.game_ms + FOLLOW_UP_MS
                mind.done = (*mind.done, task.id)[-TASKS_REMEMBERED:]
            else:
                mind.due_ms[task.id] = None
                _pass(table, player, task)


def _may_move(table: OpenMatch) -> bool:
    """Computers wait while the game is paused or queued, and while every person is away."""
    life = table.life
    return table.playing and not (life.paused_ms or life.queued_until_ms or table.deserted)


def _sight(table: OpenMatch, player: Player, mind: Mind) -> Sight[Any, Any]:
    return Sight(
        player=player,
        view=table.view(player),
        public=table.view(None),
        owed=tuple(move for move in table.game.owed(table.state) if move.player == player),
        people=table.people_here,
        done=mind.done,
    )


def _move(
    table: OpenMatch, computer: AnyComputer, task: Task, sight: Sight[Any, Any], dice: Random
) -> bool:
    try:
        action = computer.choose(task, sight, table.venue.language, dice)
    except Exception:
        # It passes, so that the people can play on.
        logger.exception("A computer of match:%s cannot think", table.id)
        return False
    if action is None:
        return False
    step = table.game.apply(table.state, sight.player, action, table.game_ms)
    if isinstance(step, Refusal):
        logger.warning("The rules refuse a computer's move in match:%s: %s", table.id, step.name)
        return False
    table.take(step)
    return True


def _pass(table: OpenMatch, player: Player, task: Task) -> None:
    if task.id in table.clock.dues:
        table.miss(task.id)
    if task.asker is not None:
        table.tell(notices.ComputerPassed(to=task.asker, player=player, word=task.word))
