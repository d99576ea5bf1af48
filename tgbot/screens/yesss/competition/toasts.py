"""The one line that answers an action: what it did, or why it did nothing."""

from engine.yesss.competition.actions import (
    AnyAction,
    ChangeSeat,
    Foul,
    KeepSeat,
    OnProposition,
    OpenMenu,
    Pick,
    Point,
    Refused,
    ReturnToSender,
    Say,
    Vote,
    WithdrawCall,
)
from engine.yesss.competition.state import Topic
from engine.yesss.competition.views import Clue, Pointing, PrivateView
from tgbot.screens.language import Translator
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition.pages import seat_wish
from tgbot.screens.yesss.competition.phrases import word_of
from tgbot.screens.yesss.parts import object_label, pair_label


def toast_text(action: AnyAction, view: PrivateView, scene: Scene) -> str:
    t = scene.t
    match action:
        case Pick():
            clue = next(pick.clue for pick in view.picks if _is_for(action, pick.clue))
            return t("Your pair goes to {name}.", name=scene.name(clue.speaker))
        case Say():
            clue = next(word.clue for word in view.words if _is_for(action, word.clue))
            return t("✔️ Your word is in: {word}", word=word_of(clue))
        case ReturnToSender():
            clue = next(word.clue for word in view.words if _is_for(action, word.clue))
            return t("Returned! Now {name} has to find the word.", name=scene.name(clue.speaker))
        case Point() | Vote():
            return _ruler_toast(action, view, t)
        case Foul():
            clue = next(clue for clue in view.called if _is_for(action, clue))
            if clue.foul_calls >= clue.foul_calls_needed:
                return t("🚩 Ruled a foul: this pair scores nothing.")
            return t(
                "Your call is counted: {calls} of the {needed} that make a foul.",
                calls=clue.foul_calls,
                needed=clue.foul_calls_needed,
            )
        case WithdrawCall():
            return t("Your call is withdrawn.")
        case OpenMenu():
            if action.topic is Topic.SEAT:
                return t("To the left of whom? Choose at the bottom of our private chat.")
            return t("Which word? Choose at the bottom of our private chat.")
        case ChangeSeat() | KeepSeat():
            return seat_wish(view, scene)


def _ruler_toast(action: Point | Vote, view: PrivateView, t: Translator) -> str:
    ruler = next(ruler for ruler in view.rulers if _is_for(action, ruler.clue))
    clue, vote = ruler.clue, ruler.vote
    if isinstance(action, Vote):
        vote = action.pair
    elif ruler.pointing is Pointing.TAKEN_BACK:
        label = object_label(clue.objects, action.number)
        return t("{object} taken back. Tap two objects.", object=label)
    elif vote is None or not made_vote(action, view):
        label = object_label(clue.objects, action.number)
        return t("{object} and…? Tap the second object.", object=label)
    return t("Your vote on {word}: {pair}", word=word_of(clue), pair=pair_label(clue.objects, vote))


def made_vote(tap: Point, view: PrivateView) -> bool:
    """Whether this was the second of two taps."""
    ruler = next(ruler for ruler in view.rulers if _is_for(tap, ruler.clue))
    return ruler.pointing is None and tap.number in (ruler.vote or ())


def _is_for(action: OnProposition, clue: Clue) -> bool:
    return (action.turn, action.index) == (clue.turn, clue.index)


def refusal_text(refused: Refused, t: Translator) -> str:
    match refused:
        case Refused.GAME_OVER:
            return t("This game is over. Start another with /play in the group.")
        case Refused.TURN_OVER:
            return t("That turn is over. /status shows what is open now.")
        case Refused.PAIR_OVER:
            return t("Too late: play on that pair is over. /status shows what is open now.")
        case Refused.NOT_YOURS:
            return t("That move is not yours to make. /status shows what you owe.")
        case Refused.NOT_IN_TURN:
            return t("You are not in this turn. Ask again in the next one.")
        case Refused.NO_SUCH_CHOICE:
            return t("That is not one of the choices. Choose another.")
        case Refused.ALREADY_PICKED:
            return t("That pick is over and cannot be changed. /status shows what you owe.")
        case Refused.ALREADY_SAID:
            return t("Your word is already in, and it stands. Wait for the votes.")
        case Refused.BAD_WORD:
            return t("That word is not allowed. Type one word that is no colour or number.")
        case Refused.RETURNED_ONCE:
            return t("A pair goes back only once. Its sender now has to find a word.")
        case Refused.PICKED_AT_RANDOM:
            return t("A pair drawn at random cannot be returned. Type your best word.")
        case Refused.SENDER_ABSENT:
            return t("The sender is not here to take it back. Type your best word.")
        case Refused.VOTE_LATE:
            return t("Too late: your time for this vote is over. It costs you nothing.")
        case Refused.FACE_UP:
            return t("That pair is already revealed, so it cannot be this one. Try another.")
        case Refused.SECOND_TAP_FACE_UP:
            return t(
                "That pair is already revealed. Tap another second object, or tap the first "
                "again to start over."
            )
        case Refused.OWN_WORD:
            return t("That is your own word. Only the others can call a foul on it.")
        case Refused.ALREADY_CALLED:
            return t("Your call is already counted. Now it is up to the others.")
        case Refused.NOT_CALLED:
            return t("You have not called this word, so there is nothing to withdraw.")
        case Refused.ALREADY_FOUL:
            return t("That word is already ruled a foul. Its pair scores nothing.")
        case Refused.NO_WORD_TO_CALL:
            return t(
                "There is no word for you to call. Use Foul when one is a colour or a compound, "
                "or hints at the numbers."
            )
        case Refused.KNOWS_PAIR:
            return t("You know this pair, so you cannot guess it. Keep it secret!")
        case Refused.DEALT_IN:
            return t("You were dealt into this turn, so you cannot guess from the crowd in it.")
        case Refused.LAST_TURN:
            return t("This is the last turn, so everybody keeps their seat.")
