"""The computer in a sprint's team. Nothing is owed there, so this says when it does what.

Each open clue is a task of its own, with a pause that starts when the clue is given.
"""

from random import Random

from msgspec.structs import replace

from engine.computer import PAUSE_MS, Computer, Sight, Task
from engine.yesss.sprint.actions import Answer, Move, Next, Ready, Say, TakeBack
from engine.yesss.sprint.state import Phase
from engine.yesss.sprint.views import (
    ClosedView,
    OpenClue,
    OwnClueView,
    PrivateView,
    PublicView,
    RulerView,
)

# For this long it leaves a clue to the people who could answer it.
HEAD_START_MS = 12_000
# A clue of its own that stays open for this long is taken back, to make room for a better one.
STALE_MS = 30_000

_READY, _SPEAK, _TAKE_BACK = "ready", "speak ", "take back "

SprintSight = Sight[PublicView, PrivateView]


class Teammate(Computer[Move, PublicView, PrivateView]):
    def tasks(self, sight: SprintSight) -> tuple[Task, ...]:
        view, public = sight.view, sight.public
        if not view.ready:
            # Two computers that were ready first could start the clock with nobody there.
            may_lead = len(public.unready) <= 2
            return (Task(_READY, 0),) if may_lead or {*public.team} & {*sight.people} else ()
        if view.phase is not Phase.RUNNING:
            return ()
        answers = (_answering(clue, sight) for clue in _to_answer(view))
        if own := _own_clue(view):
            return (*answers, Task(_TAKE_BACK + own.word, STALE_MS))
        # If it finds no clue, it tries again once fewer pairs are left to confuse.
        return (*answers, Task(f"{_SPEAK}{len(public.pairs)}", 2 * PAUSE_MS))

    def choose(self, task: Task, sight: SprintSight, language: str, dice: Random) -> Move | None:
        # Imported here, so that only the process that thinks pays for NumPy.
        from engine.yesss.computer.sprint import choose

        view, ruler = sight.view, _ruler(sight.view)
        if task.id == _READY:
            return Ready()
        if task.id.startswith(_TAKE_BACK) and (own := _own_clue(view)):
            return TakeBack(own.clue)
        clue = next((each for each in _to_answer(view) if _id_of(each) == task.id), None)
        move = choose(_narrowed(sight, clue), language, dice)
        if clue and ruler and isinstance(move, Answer):
            return move if clue == ruler.said else Next(ruler.clue)
        return move if clue is None and isinstance(move, Say) else None


def _answering(clue: OpenClue, sight: SprintSight) -> Task:
    if {*sight.public.team} & {*sight.people} - {clue.speaker}:
        return Task(_id_of(clue), HEAD_START_MS)
    return Task(_id_of(clue), asker=clue.speaker, word=clue.word)


def _id_of(clue: OpenClue) -> str:
    return f"answer {clue.speaker} {clue.word}"


def _narrowed(sight: SprintSight, clue: OpenClue | None) -> PrivateView:
    """The view with only this clue to answer, or with none.

    It also lists the words that were said before, as closed prompts, so that none is said again.
    """
    view, public, ruler = sight.view, sight.public, _ruler(sight.view)
    assert view.joined is not None
    standing = replace(view.joined, pairs=public.pairs)
    if clue and ruler:
        return replace(view, prompts=(replace(ruler, said=clue, waiting=(), standing=standing),))
    said = [each.word for each in public.answered] + [each.word for each in public.open_clues]
    said += (id.removeprefix(_TAKE_BACK) for id in sight.done if id.startswith(_TAKE_BACK))
    closed = tuple(ClosedView(0, None, False, word, None, standing) for word in said)
    return replace(view, joined=standing, prompts=closed)


def _to_answer(view: PrivateView) -> tuple[OpenClue, ...]:
    ruler = _ruler(view)
    return (ruler.said, *ruler.waiting) if ruler else ()


def _ruler(view: PrivateView) -> RulerView | None:
    return next((prompt for prompt in view.prompts if isinstance(prompt, RulerView)), None)


def _own_clue(view: PrivateView) -> OwnClueView | None:
    return next((prompt for prompt in view.prompts if isinstance(prompt, OwnClueView)), None)
