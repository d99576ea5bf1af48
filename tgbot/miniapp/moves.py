"""What a page asks for, as the service's commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.yesss.clues import WordFault, check_word, read_clue
from engine.yesss.pairs import Pair, PairFault
from engine.yesss.sprint import Sprint
from engine.yesss.sprint.actions import Answer, Move, Next, Say, TakeBack
from engine.yesss.sprint.actions import Refused as Rules
from engine.yesss.sprint.views import RulerView
from tgbot.miniapp.protocol import AnyMove, Guess, TurnTo, Withdraw, Write
from tgbot.screens.language import Translator
from tgbot.screens.message import plain
from tgbot.screens.replies import Reply
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.page import words
from tgbot.screens.yesss.parts import pair_fault, word_fault
from tgbot.service.commands import Command, MatchCommand
from tgbot.service.computers.alone import PlayAlone
from tgbot.service.match.authority import require_seat
from tgbot.service.match.moves import MakeMove
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.opening import PlayAgain
from tgbot.service.match.seats import Join
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session


def command_for(request: AnyMove, scene: Scene) -> Command[object] | str:
    """The command, or the words that say why there is none."""
    action: Move | str
    match request:
        case TurnTo():
            return _TurnTo(scene.match_id, request.clue)
        case Guess():
            action = Answer(request.clue, _in_order(request.pair))
        case Withdraw():
            action = TakeBack(request.clue)
        case Write():
            action = _read(request, scene)
    return plain(action) if isinstance(action, str) else MakeMove(scene.match_id, action)


def explain(refused: Refused, scene: Scene) -> str:
    reason = refused.reason
    if isinstance(reason, Rules):
        return plain(words.refusal(reason, scene.t))
    host = scene.names.get(refused.player or 0)
    values = {"count": refused.count, "limit": refused.limit, "game": scene.title, "host": host}
    return plain(Reply[reason.name].say(scene.t, **values))


@dataclass(frozen=True)
class Rematch(Command[str]):
    """Open the next sprint, or join it if a teammate was quicker. Gives its id."""

    group_id: str | None
    last_match_id: str

    async def run(self, session: Session) -> str:
        if self.group_id is None:
            return (await PlayAlone(Sprint.key).run(session)).match_id
        try:
            again = await PlayAgain(self.group_id, self.last_match_id).run(session)
        except Refused as refused:
            other = await session.open(refused.match_id) if refused.match_id else None
            if refused.reason is not Why.ROOM_TAKEN or not other or other.match.game != Sprint.key:
                raise
            return (await Join(other.id).run(session)).match_id
        return again.seated.match_id


@dataclass(frozen=True)
class _TurnTo(MatchCommand[None]):
    """The rules deal the clues in turn, so this passes over each until the wanted one comes."""

    clue: int

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        player = require_seat(session, table)
        passed = set()
        while table.playing:
            prompts = table.view(player).prompts
            held = next((each.clue for each in prompts if isinstance(each, RulerView)), None)
            if held == self.clue:
                return
            if held is None or held in passed:
                break
            passed.add(held)
            await MakeMove(table.id, Next(held)).run(session)
        raise Refused(Rules.LATE)


def _read(request: Write, scene: Scene) -> Move | str:
    t = scene.t
    typed, text = read_clue(request.text)
    if isinstance(typed, PairFault):
        return pair_fault(typed, t)
    if typed and not text:
        if request.clue is None:
            return words.refusal(Rules.NO_RULER, t)
        return Answer(request.clue, typed)
    pair = typed or (request.pair and _in_order(request.pair))
    return _say(text, pair, sorted({scene.group_language, t.language}), t)


def _say(text: str, pair: Pair | None, languages: Sequence[str], t: Translator) -> Say | str:
    word = check_word(text, languages)
    if isinstance(word, WordFault):
        return word_fault(word, t)
    return Say(word, pair, tuple(languages)) if pair else t("Now tap its two objects.")


def _in_order(pair: Pair) -> Pair:
    return min(pair), max(pair)
