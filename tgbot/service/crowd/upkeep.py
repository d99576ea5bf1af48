"""A crowd is erased after its match, and an onlooker when they ask for it."""

from engine.pacing import DAY_MS
from tgbot.service.crowd.documents import Crowd, Onlooker, Roll
from tgbot.service.match.document import Match
from tgbot.service.session import Session

# A match that is set aside does not send its crowd home, so the crowd looks for it this often.
CHECK_MS = DAY_MS
# How many onlookers are erased in one commit.
BATCH = 50


async def send_home(session: Session, match_id: str) -> None:
    """Begin to erase the crowd of a match that is being deleted."""
    session.unit.delete(Crowd, match_id)
    if roll := await session.unit.get(Roll, match_id):
        roll.wake_ms = session.now_ms


async def disperse(session: Session, match_id: str) -> None:
    unit = session.unit
    roll = await unit.get(Roll, match_id)
    if roll is None:
        return
    if await unit.get(Match, match_id):
        roll.wake_ms = session.now_ms + CHECK_MS
        return
    going, roll.user_ids = roll.user_ids[:BATCH], roll.user_ids[BATCH:]
    roll.wake_ms = session.now_ms
    await unit.fetch(*(f"{Onlooker.kind}:{user_id}" for user_id in going))
    for user_id in going:
        onlooker = await unit.get(Onlooker, user_id)
        if onlooker:
            onlooker.watching.pop(match_id, None)
        if not (onlooker and onlooker.watching):
            unit.delete(Onlooker, user_id)
    if not roll.user_ids:
        unit.delete(Crowd, match_id)
        unit.delete(Roll, match_id)


async def expire(session: Session, user_id: int) -> None:
    onlooker = await session.unit.get(Onlooker, user_id)
    if onlooker and onlooker.wake_ms and onlooker.wake_ms <= session.now_ms:
        await forget(session, user_id)


async def forget(session: Session, user_id: int) -> None:
    """Their open guesses are taken back. A count that has been shown stays as it is."""
    unit = session.unit
    onlooker = await unit.get(Onlooker, user_id)
    for match_id, watch in onlooker.watching.items() if onlooker else ():
        if roll := await unit.get(Roll, match_id):
            roll.user_ids = [each for each in roll.user_ids if each != user_id]
        else:
            unit.delete(Roll, match_id)  # in case it was set aside
        table, crowd = await session.look_at(match_id), await unit.get(Crowd, match_id)
        if table and crowd and (rules := table.game.crowd()):
            for riddle in watch.guesses.keys() & rules.riddles(table.state) & crowd.counts.keys():
                if watch.guesses[riddle].answer:
                    crowd.count(riddle, guessed=-1, found=-(riddle in watch.found))
    unit.delete(Onlooker, user_id)
