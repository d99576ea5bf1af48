"""How the computer plays the sprint. Leaving people time to answer first is up to the caller."""

from collections.abc import Collection
from random import Random

from engine.yesss.computer.board import PLAIN
from engine.yesss.computer.listener import hunch
from engine.yesss.computer.speaker import clearest_first, ideas
from engine.yesss.pairs import ALL_PAIRS, Pair
from engine.yesss.sprint.actions import Answer, Next, Ready, Say, TakeBack
from engine.yesss.sprint.state import Phase
from engine.yesss.sprint.views import OwnClueView, PrivateView, RulerView

# A wrong answer costs what a right one gains.
_WORTH_ANSWERING = 0.5
_WORTH_SAYING = 0.3
# A clue that the team has left open for this long makes room for another.
STALE_MS = 40_000


def choose(
    view: PrivateView, language: str, dice: Random, most_open: int = 1
) -> Ready | Say | Answer | Next | TakeBack | None:
    """Answer if it can, else give a clue. None means that nothing is to do until the view changes.

    The view does not tell the size of the team, so the computer keeps one clue open, which is
    always allowed. `most_open` may be up to three for a team of fewer than four.
    """
    if view.phase.over or not view.seated:
        return None
    if not view.ready:
        return Ready()
    if view.phase is Phase.READY or view.joined is None:
        return None
    # Each prompt shows the game as it stood when that prompt last changed.
    standings = [view.joined, *(prompt.standing for prompt in view.prompts)]
    gone = {pair for pair in ALL_PAIRS if any(pair not in each.pairs for each in standings)}
    left_ms = min(standing.left_ms for standing in standings)
    for prompt in view.prompts:
        if isinstance(prompt, RulerView) and (move := _answer(prompt, view, language, gone)):
            return move
    own = [prompt for prompt in view.prompts if isinstance(prompt, OwnClueView)]
    for clue in own:
        if clue.standing.left_ms - left_ms >= STALE_MS:
            return TakeBack(clue.clue)
    free = [pair for pair in ALL_PAIRS if pair not in gone and all(pair != c.pair for c in own)]
    if len(own) >= most_open or not free:
        return None
    said = [p.said.word if isinstance(p, RulerView) else p.word for p in view.prompts]
    options = ideas(free, view.board, language, dice, said, gone)
    clear = [idea for idea in options if idea.clarity >= _WORTH_SAYING]
    if not clear:
        return None
    idea = clearest_first(clear, dice)[0]
    return Say(idea.word, idea.pair, (language,))


def _answer(
    ruler: RulerView, view: PrivateView, language: str, gone: Collection[Pair]
) -> Answer | Next | None:
    """It moves on only towards a clue that it understands, or it would go round for ever."""
    pair, chance = hunch(ruler.said.word, view.board, language, gone, PLAIN)
    if chance > _WORTH_ANSWERING:
        return Answer(ruler.clue, pair)
    waiting = (hunch(clue.word, view.board, language, gone, PLAIN) for clue in ruler.waiting)
    return Next(ruler.clue) if any(each.chance > _WORTH_ANSWERING for each in waiting) else None
