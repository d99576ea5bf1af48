"""The answer to a move: what it did, or why it was refused and what to do instead."""

from engine.yeahnope.actions import (
    Answer,
    AnswerAhead,
    DrawAgain,
    GoOut,
    GuesserMove,
    Mark,
    Move,
    Pass,
    PickTile,
    PlayCard,
    Refused,
    Seal,
    Skip,
    Tell,
    Vote,
)
from engine.yeahnope.storyteller import LONGEST_STORY
from engine.yeahnope.views import PrivateView
from tgbot.screens.language import Translator
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces


def confirm(action: Move, view: PrivateView, scene: Scene) -> str:
    t = scene.t
    match action:
        case PlayCard():
            return t("Your card is on the table.")
        case DrawAgain():
            return t("Here are ten new cards.")
        case Answer(yeah=yeah):
            answer = "YEAH" if yeah else "NOPE"
            return t(
                "{answer} is sealed until the reveal. Save the story for later!", answer=answer
            )
        case Pass():
            return t("Passed, with no questions asked.")
        case AnswerAhead():
            return t("Mark the true tiles, then seal them.")
        case Mark(story=number, tile=tile):
            own = next(story for story in view.telling if story.layout.number == number)
            return pieces.answered(
                own.layout, tile, bool(own.sheet and tile in own.sheet.marks), scene
            )
        case Seal():
            return t("Sealed. The others can now play on without you.")
        case Tell():
            return t("🎤 Everybody has your story.")
        case Skip():
            return t("Skipped.")
        case Vote(storyteller=storyteller):
            return t("Your vote goes to {name}.", name=scene.name(storyteller))
        case _:
            return _confirm_guess(action, view, scene)


def _confirm_guess(action: GuesserMove, view: PrivateView, scene: Scene) -> str:
    t, step = scene.t, action.step
    guess = next(story for story in view.guessing if story.layout.number == action.story)
    if isinstance(action, PickTile):
        return t("Your pick: {tile}", tile=pieces.face(guess.layout, action.tile, scene))
    if not isinstance(action, GoOut):
        return t("You are staying in. Good luck!")
    if guess.out:
        return t.plural("You are OUT with {n} point.", "You are OUT with {n} points.", step)
    return t.plural(
        "Tap OUT again to keep {n} point. You cannot get back into this story.",
        "Tap OUT again to keep {n} points. You cannot get back into this story.",
        step,
    )


def explain(refusal: Refused, t: Translator) -> str:
    match refusal:
        case Refused.UNKNOWN:
            return t("That button does nothing now. /status shows your moves.")
        case Refused.STORY_OVER:
            return t("That story is over. /status shows what is being played now.")
        case Refused.STEP_OVER:
            return t("That tile is over: it was a YEAH. Use the newest buttons of this story.")
        case Refused.NOT_STORYTELLER:
            return t("Only the storyteller can do that. Your part is to guess the tiles.")
        case Refused.OWN_STORY:
            return t("This is your story, so the others guess. You answer in private.")
        case Refused.NOT_IN_STORY:
            return t("This story began without you. You can play in the next one that begins.")
        case Refused.ALREADY_OUT:
            return t("You are OUT of this story, and your points are safe. You can still talk!")
        case Refused.NOTHING_TO_LOSE:
            return t("There is nothing to lose yet. You can go OUT after the first YEAH.")
        case Refused.OLD_HAND:
            return t("Those cards have gone back into the deck. Choose from the new ten.")
        case Refused.CARD_PLAYED:
            return t("Your card is already on the table. The others now choose a tile.")
        case Refused.NO_CARD_YET:
            return t("This story has no card yet. Wait until one is played.")
        case Refused.NO_TILE_YET:
            return t("No tile is chosen yet. The guessers pick one first.")
        case Refused.TILE_PLAYED:
            return t("That tile has been played already. Choose another.")
        case Refused.TILE_CHOSEN:
            return t("Another tile has just been chosen. The story’s newest message shows which.")
        case Refused.SEALED:
            return t("That answer is sealed and cannot be changed. Wait for the reveal.")
        case Refused.TOO_EARLY_TO_TELL:
            return t(
                "Play with the buttons for now, and save the story for later: I’ll ask for it."
            )
        case Refused.NOTHING_TOLD:
            return t("I can pass on a text or a voice message. Send your story as one of those.")
        case Refused.TOO_LONG:
            return t(
                "I can pass on {limit} characters at most. Shorten your story, or tell it in the "
                "group.",
                limit=LONGEST_STORY,
            )
        case Refused.NO_VOTE:
            return t("That vote is over for you. The result comes when the last vote is in.")
        case Refused.OWN_VOTE:
            return t("You cannot vote for yourself. Choose somebody else’s story.")
        case Refused.NOT_TIED:
            return t("That player is not in the tie. Vote for somebody who is.")
