"""How the computer plays the competition. It never calls a foul and never changes seat."""

from random import Random

from engine.yesss.competition.actions import Pick, ReturnToSender, Say, Vote
from engine.yesss.competition.views import Clue, PickView, PrivateView, WordView
from engine.yesss.computer.listener import guess
from engine.yesss.computer.speaker import ideas
from engine.yesss.pairs import Pair

# Below this clarity more voters are expected to miss a pair than to find it, and each miss earns
# its selector a brain. Then it is better to be the selector.
_WORTH_KEEPING = 0.3


def choose(
    view: PrivateView, language: str, dice: Random
) -> Pick | Say | ReturnToSender | Vote | None:
    """The owed move that holds the others up longest, or None if nothing is owed."""
    for pick in view.picks:
        if pick.pair is None and pick.clue.reveal is None:
            return _pick(pick, view, language)
    for word in view.words:
        clue = word.clue
        if clue.speaker == view.player and clue.word is None and clue.reveal is None:
            return _speak(word, view, language, dice)
    for ruler in view.rulers:
        clue = ruler.clue
        if clue.word is None or clue.reveal or ruler.abstained:
            continue
        ruled_out = _face_up(view) | _held(view)
        if ruler.vote is None or ruler.vote in ruled_out:
            return Vote(clue.turn, clue.index, guess(clue.word, clue.objects, language, ruled_out))
    return None


def _pick(pick: PickView, view: PrivateView, language: str) -> Pick:
    """The hardest pair that the computer would keep itself, since a harder one would come back."""
    clue = pick.clue
    options = ideas(pick.tokens, clue.objects, language, ruled_out=_face_up(view))
    options.sort(key=lambda idea: idea.clarity)
    idea = next((idea for idea in options if idea.clarity >= _WORTH_KEEPING), options[-1])
    return Pick(clue.turn, clue.index, pick.tokens.index(idea.pair))


def _speak(word: WordView, view: PrivateView, language: str, dice: Random) -> Say | ReturnToSender:
    clue = word.clue
    said = [each.word for each in _clues(view) if each.word]
    [idea] = ideas([word.pair], clue.objects, language, dice, said, _face_up(view))
    if word.may_return and idea.clarity < _WORTH_KEEPING:
        return ReturnToSender(clue.turn, clue.index)
    return Say(clue.turn, clue.index, idea.word, (language,))


def _clues(view: PrivateView) -> list[Clue]:
    """Those of this turn and the last that the player had a part in."""
    return [part.clue for parts in (view.picks, view.words, view.rulers) for part in parts]


def _face_up(view: PrivateView) -> set[Pair]:
    reveals = [clue.reveal for clue in _clues(view) if clue.turn == view.turn]
    rulers = [ruler for ruler in view.rulers if ruler.clue.turn == view.turn]
    shown = {reveal.pair for reveal in reveals if reveal and reveal.pair}
    return shown.union(*(ruler.face_up for ruler in rulers))


def _held(view: PrivateView) -> set[Pair]:
    """The pairs that this player picked or was passed. No two players are dealt the same."""
    picked = {pick.pair for pick in view.picks if pick.pair and pick.clue.turn == view.turn}
    return picked | {word.pair for word in view.words if word.clue.turn == view.turn}
