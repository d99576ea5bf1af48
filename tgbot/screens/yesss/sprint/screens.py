"""The sprint's side of the screens interface: its rules, and how text is read."""

from collections.abc import Sequence

from engine.game import Refusal
from engine.yesss.clues import WordFault, check_word, read_clue
from engine.yesss.pairs import Pair, PairFault
from engine.yesss.sprint import Sprint
from engine.yesss.sprint.actions import Answer, Complete, Move, Offer, Refused, Say, Tap
from engine.yesss.sprint.state import Phase
from engine.yesss.sprint.views import DraftView, PrivateView, PublicView, RulerView
from tgbot.screens.game import Opening, Reading, Screens, Typed
from tgbot.screens.language import Translator
from tgbot.screens.message import Picture, Slot, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.parts import draw, pair_fault, word_fault
from tgbot.screens.yesss.sprint import group, private, replies


class SprintScreens(Screens[Move, PublicView, PrivateView]):
    game = Sprint()
    taps = Tap

    def title(self, t: Translator) -> str:
        return t("Yesss! sprint")

    def blurb(self, t: Translator) -> str:
        return t("One team, three minutes: link two pictures with one word, and beat your record.")

    def rules(self, t: Translator) -> str:
        return paragraphs(
            t(
                "Seven numbered objects make 21 pairs. As one team of 2 to 7, find as many as you "
                "can in 3 minutes. Everybody plays at once, in the private chat with the bot."
            ),
            t(
                "💬 <b>Give a clue</b> at any time: type a pair that is still on the table and one "
                "word that links its two pictures. If 2 is 🎻 and 4 is 🥁, type "
                "<code>24 orchestra</code>. Or type only the word, then tap its objects. "
                "The others see the word alone. No colours, numbers or compound words."
            ),
            t(
                "👆 <b>Answer</b> by tapping two objects or typing their numbers, without "
                "conferring. The first answer counts for the whole team: +1 if right, −1 if wrong. "
                "Either way, the pair that the clue meant leaves the table."
            ),
            t(
                "You may have one clue open, or three in a team of two or three. "
                "Skipping a clue, taking yours back and answering late cost nothing."
            ),
        )

    def move_name(self, kind: str, t: Translator) -> str:
        """Nothing is ever owed in a sprint; the nearest thing is an answer."""
        return t("an answer")

    def public_slots(self, view: PublicView, scene: Scene) -> Sequence[Slot]:
        return group.slots(view, scene)

    def private_slots(self, view: PrivateView, scene: Scene) -> Sequence[Slot]:
        return private.slots(view, scene)

    def picture(self, picture: Picture) -> bytes:
        return draw(picture)

    def toast(self, action: Move, view: PrivateView, scene: Scene) -> str:
        return replies.toast(action, view, scene.t)

    def refusal(self, refusal: Refusal, scene: Scene) -> str:
        return replies.refusal(Refused(refusal.value), scene.t)

    def openings(self, view: PrivateView, scene: Scene) -> Sequence[Opening]:
        """None are needed: all text comes to a running sprint, with no confirming tap."""
        return ()

    def read(
        self, view: PrivateView, slot: str | None, typed: Typed, scene: Scene
    ) -> Reading[Move] | str | None:
        t = scene.t
        if typed.in_group:
            return None
        if closed := _not_playing(view):
            return replies.refusal(closed, t)
        if typed.text is None:
            return word_fault(WordFault.NOT_TEXT, t)
        pair, text = read_clue(typed.text)
        if pair is PairFault.NOT_TWO_NUMBERS and any(map(str.isdecimal, text)):
            return _right_form(t)
        if isinstance(pair, PairFault):
            return pair_fault(pair, t)
        if pair and not text:
            return _digits(view, slot, pair, scene)
        languages = tuple(sorted({scene.group_language, t.language}))
        word = check_word(text, languages)
        if isinstance(word, WordFault):
            # Digits in a refused word were most likely meant for its pair.
            if pair is None and sum(map(str.isdecimal, text)) >= 2:
                return _right_form(t)
            return word_fault(word, t)
        return Reading(Say(word, pair, languages), sure=True)

    def result(self, view: PublicView, scene: Scene) -> str:
        return group.result(view, scene)


def _right_form(t: Translator) -> str:
    return t("Type the pair, a space and one word, like <code>24 orchestra</code>.")


def _not_playing(view: PrivateView) -> Refused | None:
    if view.phase.over:
        return Refused.OVER
    if not view.ready:
        return Refused.NOT_READY
    return Refused.NOT_STARTED if view.phase is Phase.READY else None


def _digits(view: PrivateView, slot: str | None, pair: Pair, scene: Scene) -> Reading[Move] | str:
    """A pair alone answers a ruler or completes a draft. With both in play, its player is asked."""
    clue = private.clue_in(slot)
    draft = next((prompt for prompt in view.prompts if isinstance(prompt, DraftView)), None)
    if draft and clue is None:
        holds_ruler = any(isinstance(prompt, RulerView) for prompt in view.prompts)
        if slot == private.key_of(draft) or (draft is view.prompts[-1] and not holds_ruler):
            return Reading(Complete(draft.number, pair), sure=True)
        if holds_ruler and not private.is_own_word(slot):
            return Reading(Offer(pair), sure=True)
    if private.is_own_word(slot):
        return replies.refusal(Refused.NO_DRAFT, scene.t)
    return Reading(Answer(clue, pair), sure=True)
