"""Typed text as a word or a vote."""

from engine.yesss.clues import WordFault, check_word
from engine.yesss.competition.actions import AnyAction, Move, Refused, Say, Vote
from engine.yesss.competition.views import PrivateView, RulerView, WordView
from engine.yesss.pairs import PairFault, read_pair
from tgbot.screens.game import Opening, Reading, Typed
from tgbot.screens.message import escape
from tgbot.screens.names import tidy_name
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition.phrases import owes_word, prompt_key
from tgbot.screens.yesss.competition.toasts import refusal_text
from tgbot.screens.yesss.parts import pair_fault, pair_label, word_fault

_LABEL_LETTERS = 16


def openings(view: PrivateView, scene: Scene) -> list[Opening]:
    """Rulers come first, so that mistyped digits get a ruler's hint and not a word's."""
    t, found = scene.t, []
    for ruler in sorted(filter(_takes_vote, view.rulers), key=lambda r: r.vote is not None):
        word = escape(tidy_name(ruler.clue.word or "", _LABEL_LETTERS))
        label = t("New vote: {word}", word=word) if ruler.vote else t("Vote: {word}", word=word)
        found.append(Opening(prompt_key(Move.VOTE, ruler.clue), label))
    for each in view.words:
        if owes_word(each, view):
            label = t("Word for {pair}", pair=pair_label(each.clue.objects, each.pair))
            found.append(Opening(prompt_key(Move.WORD, each.clue), label))
    return found


def read(
    view: PrivateView, slot: str, typed: Typed, scene: Scene
) -> Reading[AnyAction] | str | None:
    for word in view.words:
        if slot == prompt_key(Move.WORD, word.clue):
            return _read_word(word, view, typed, scene)
    for ruler in view.rulers:
        if slot == prompt_key(Move.VOTE, ruler.clue):
            return _read_vote(ruler, view, typed, scene)
    for pick in view.picks:
        if slot == prompt_key(Move.PICK, pick.clue):
            if pick.tokens:
                return scene.t("Tap one of the three pairs to pick it.")
            return refusal_text(Refused.ALREADY_PICKED, scene.t)
    if slot.partition(".")[0] in tuple(Move) and slot.split(".")[1] != str(view.turn):
        return refusal_text(Refused.TURN_OVER, scene.t)
    return None


def _read_word(
    word: WordView, view: PrivateView, typed: Typed, scene: Scene
) -> Reading[AnyAction] | str:
    clue, text = word.clue, typed.text or ""
    languages = tuple(sorted({scene.group_language, scene.t.language}))
    checked = check_word(text, languages)
    # For a settled prompt the rules have the better reason.
    if isinstance(checked, WordFault) and owes_word(word, view):
        return word_fault(checked, scene.t)
    return Reading(Say(clue.turn, clue.index, text, languages))


def _read_vote(
    ruler: RulerView, view: PrivateView, typed: Typed, scene: Scene
) -> Reading[AnyAction] | str | None:
    t, clue = scene.t, ruler.clue
    pair = read_pair(typed.text or "")
    if isinstance(pair, tuple):
        return Reading(Vote(clue.turn, clue.index, pair), sure=ruler.vote is None)
    if not _takes_vote(ruler):
        return refusal_text(Refused.PAIR_OVER if clue.reveal else Refused.VOTE_LATE, t)
    if isinstance(pair, PairFault):
        return pair_fault(pair, t)
    if any(owes_word(word, view) for word in view.words):
        # More likely a try at that word, whose prompt can say what is wrong with it.
        return None
    return t("To vote, tap two objects or type their numbers, like 2 4.")


def _takes_vote(ruler: RulerView) -> bool:
    return not ruler.clue.reveal and not ruler.abstained
