"""A guess from the crowd.

Its commit checks the version of the match, so none is stored after its riddle has closed. No move
reads what it writes, so no move ever has to be tried again for it.
"""

from dataclasses import dataclass

from engine.crowd import Guess
from engine.game import Action, Refusal
from tgbot.requests import Person
from tgbot.service.commands import Command
from tgbot.service.crowd.documents import Crowd, Onlooker, Roll, Watch
from tgbot.service.crowd.upkeep import CHECK_MS
from tgbot.service.match.authority import require_running
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

MOST_ONLOOKERS = 1000
MOST_WATCHED = 50


@dataclass(frozen=True)
class GuessAlong(Command[Guess]):
    match_id: str
    action: Action

    async def run(self, session: Session) -> Guess:
        table, person, place = (
            await session.look_at(self.match_id),
            session.asker.person,
            session.asker.place,
        )
        if table is None or not table.playing:
            raise Refused(Why.GAME_OVER)
        rules = table.game.crowd()
        if not (rules and person and place and place.chat_id == table.venue.chat_id):
            raise Refused(Why.STALE_BUTTON)
        if table.roster.is_barred(person.user_id):
            raise Refused(Why.BARRED)
        require_running(table)
        watch = await _admit(session, table, person)
        player = table.roster.player_of(person.user_id)
        made = rules.guess(table.state, player, self.action, watch.guesses, session.now_ms)
        if isinstance(made, Refusal):
            raise Refused(made)
        (riddle, guess), riddles = made, rules.riddles(table.state)
        before = watch.guesses.get(riddle, Guess())
        watch.guesses = {key: each for key, each in watch.guesses.items() if key in riddles}
        watch.guesses[riddle] = guess
        if guess.answer != before.answer:
            was_right, is_right = riddle in watch.found, guess.answer == riddles[riddle]
            watch.found = [each for each in watch.found if each != riddle] + [riddle] * is_right
            crowd = await session.unit.get(Crowd, table.id)
            if crowd is None:
                session.unit.add(crowd := Crowd(id=table.id))
            crowd.count(riddle, guessed=not before.answer, found=is_right - was_right)
        return guess


async def _admit(session: Session, table: OpenMatch, person: Person) -> Watch:
    unit = session.unit
    onlooker = await unit.get(Onlooker, person.user_id)
    if onlooker is None:
        unit.add(onlooker := Onlooker(id=str(person.user_id), full_name=""))
    onlooker.full_name, onlooker.wake_ms = person.name, session.idle_until_ms()
    if profile := await unit.get(Profile, person.user_id):
        profile.wake_ms = onlooker.wake_ms
    if table.id not in onlooker.watching:
        if len(onlooker.watching) >= MOST_WATCHED:
            raise Refused(Why.TOO_MANY_CROWDS, limit=MOST_WATCHED)
        roll = await unit.get(Roll, table.id)
        if roll is None:
            unit.add(roll := Roll(id=table.id, wake_ms=session.now_ms + CHECK_MS))
        if person.user_id not in roll.user_ids:
            if len(roll.user_ids) >= MOST_ONLOOKERS:
                raise Refused(Why.CROWD_FULL, limit=MOST_ONLOOKERS)
            roll.user_ids.append(person.user_id)
    return onlooker.watching.setdefault(table.id, Watch())
