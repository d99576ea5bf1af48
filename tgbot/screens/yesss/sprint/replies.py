"""The one-line answers to a tap or a text: toasts and refusals."""

from engine.yesss.pairs import PairFault
from engine.yesss.sprint.actions import (
    Answer,
    Complete,
    Decide,
    Discard,
    Move,
    Next,
    Offer,
    Pick,
    Point,
    Ready,
    Refused,
    Say,
    TakeBack,
)
from engine.yesss.sprint.state import Fate, Phase
from engine.yesss.sprint.views import ClosedClue, ClosedView, DraftView, PrivateView, RulerView
from tgbot.screens.language import Translator
from tgbot.screens.yesss.parts import object_label, pair_fault, pair_label


def toast(action: Move, view: PrivateView, t: Translator) -> str:
    match action:
        case Ready():
            return t("Go!") if view.phase is Phase.RUNNING else t("Waiting for the others…")
        case Say(pair=None):
            return t("Now tap its two objects.")
        case Point() | Pick() | Decide() if view.slip:
            return refusal(view.slip, t)
        case Point() if _holds(view, action.clue):
            return _first_tap(view, action.number, t)
        case Pick() if any(isinstance(prompt, DraftView) for prompt in view.prompts):
            return _first_tap(view, action.number, t)
        case Say() | Pick() | Complete() | Decide(for_draft=True):
            return t("Your clue is on its way to the team.")
        case Point() | Answer() | Decide():
            return _answered(view, t)
        case Offer():
            return refusal(Refused.DRAFT_OR_RULER, t)
        case Next() if _holds(view, action.clue):
            return t("No other clue is open. Answer this one, or type a clue of your own.")
        case Next():
            return t("Here comes the next clue.")
        case Discard():
            return t("Your word was not sent.")
        case TakeBack():
            return t("Your clue is taken back. Type another.")


def refusal(reason: Refused, t: Translator) -> str:
    match reason:
        case Refused.NOT_STARTED:
            return t("The clock has not started yet. Wait for the signal to go.")
        case Refused.NOT_READY:
            return t("Tap Ready first, under the board.")
        case Refused.ALREADY_READY:
            return t("You are already in. There is no need to tap again.")
        case Refused.OVER:
            return t("The sprint is over, so that came too late to count.")
        case Refused.NOT_A_WORD:
            return t("That word is not allowed. Type another.")
        case Refused.NOT_A_PAIR:
            return pair_fault(PairFault.OUT_OF_RANGE, t)
        case Refused.SAME_NUMBER:
            return t("Tap undone. Choose two objects.")
        case Refused.PAIR_GONE:
            return t("That pair has left the table. No point is lost: choose another pair.")
        case Refused.PAIR_IS_YOURS:
            return t("You already have a clue open for that pair. Choose another pair.")
        case Refused.ONE_CLUE_OPEN:
            return t("You already have a clue open. Wait for its answer, or take it back.")
        case Refused.THREE_CLUES_OPEN:
            return t("You already have three clues open. Wait for an answer, or take one back.")
        case Refused.NO_DRAFT:
            return t("That word is no longer waiting for its pair. Type a new clue.")
        case Refused.NOT_YOUR_CLUE:
            return t("Only the player who gave a clue can take it back.")
        case Refused.OWN_CLUE:
            return t("That is your own clue. Leave it to the others.")
        case Refused.NO_RULER:
            return t("There is no clue to answer. To give one, add a word: 24 orchestra.")
        case Refused.OLD_RULER:
            return t("You have moved on from that clue. Use the newest buttons.")
        case Refused.DRAFT_OR_RULER:
            return t("Is that for your word or for the open clue? Tap the objects under that one.")
        case Refused.DECIDED:
            return t("That question is settled. Use the newest buttons.")
        case Refused.LATE:
            return t("Too late: that clue is already settled. No point is lost.")
        case Refused.WITHDRAWN:
            return t("Too late: that clue was withdrawn. No point is lost.")


def _holds(view: PrivateView, clue: int) -> bool:
    return any(isinstance(prompt, RulerView) and prompt.clue == clue for prompt in view.prompts)


def _first_tap(view: PrivateView, number: int, t: Translator) -> str:
    return t(
        "{object} and…? Tap the second object, or this one again to undo.",
        object=object_label(view.board, number),
    )


def _answered(view: PrivateView, t: Translator) -> str:
    clue = _last_answered(view)
    if clue.fate is Fate.RIGHT or clue.pair is None:
        return t("✅ Yesss! +1")
    return t("❌ It was {pair}: −1", pair=pair_label(view.board, clue.pair))


def _last_answered(view: PrivateView) -> ClosedClue:
    """A player holds one ruler at a time, so the one just answered is the last that is closed."""
    rulers = (p for p in reversed(view.prompts) if isinstance(p, ClosedView) and not p.own)
    return next(ruler.outcome for ruler in rulers if ruler.outcome and ruler.outcome.guess)
