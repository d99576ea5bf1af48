"""The competition as `Screens`, with its lobby, its rules and its notices."""

from collections.abc import Sequence

from engine.crowd import Guess
from engine.game import Event, Refusal
from engine.yesss.competition import Competition
from engine.yesss.competition.actions import (
    AnyAction,
    BrainsTakenBack,
    OpenMenu,
    Point,
    Refused,
    Tap,
)
from engine.yesss.competition.game import turns_for
from engine.yesss.competition.state import Topic
from engine.yesss.competition.views import PrivateView, PublicView
from tgbot.screens.game import LobbyView, Opening, Reading, Screens, Typed
from tgbot.screens.hand import UNCHANGED, Hand, as_slots
from tgbot.screens.language import Translator
from tgbot.screens.message import Message, Picture, Rows, Slot, escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import crowd, news, pages, prompts
from tgbot.screens.yesss.competition.group import group_slots
from tgbot.screens.yesss.competition.phrases import move_name
from tgbot.screens.yesss.competition.result import result_text
from tgbot.screens.yesss.competition.toasts import made_vote, refusal_text, toast_text
from tgbot.screens.yesss.competition.typed import openings, read
from tgbot.screens.yesss.parts import draw


class CompetitionScreens(Screens[AnyAction, PublicView, PrivateView]):
    game = Competition()
    taps = Tap

    def title(self, t: Translator) -> str:
        return "Yesss!"

    def blurb(self, t: Translator) -> str:
        return t("Seven pictures, one word: can you make your friends guess your secret pair?")

    def rules(self, t: Translator) -> str:
        return paragraphs(
            t("Make the others guess a pair of objects with one word. Most brains 🧠 wins."),
            lines(
                t("1. Each turn has seven objects. Secretly pick a pair for your neighbour."),
                t(
                    "2. Type one word for the pair that you get. No colours, no compounds, no "
                    "hints at the numbers."
                ),
                t("3. Everybody who has not seen the pair votes in private, without conferring."),
                t(
                    "4. A right vote earns the voter and the speaker 1 🧠 each. A wrong vote earns "
                    "1 🧠 for whoever picked the pair."
                ),
            ),
            t(
                "<b>Example.</b> Ada picks 2 🎻 + 4 🥁 for Ben, who says <b>orchestra</b>. Cleo "
                "votes 2 and 4, so Cleo and Ben gain 1 🧠 each. Dev votes 2 and 5, so Ada "
                "gains 1 🧠."
            ),
            lines(
                t("↩️ <b>Return to sender</b>: too hard? Whoever picked the pair must play it."),
                t("🪑 <b>Change seat</b>: get new neighbours from the next turn, for 1 🧠."),
                t("🚩 <b>Foul</b>: a word scores nothing if more than half of the others call it."),
            ),
        )

    def move_name(self, kind: str, t: Translator) -> str:
        return move_name(kind, t)

    def lobby(self, view: LobbyView, scene: Scene) -> tuple[str | None, Rows]:
        t, short = scene.t, view.choices.get("length") == "short"
        turns = turns_for(view.players, view.choices)
        buttons = [
            scene.choice(t("Full game"), "length", "full", not short),
            scene.choice(t("Short"), "length", "short", short),
        ]
        return t.plural("Length: {n} turn", "Length: {n} turns", turns), [buttons]

    def for_onlookers(self, t: Translator) -> str:
        return t("Meanwhile, guess along with the crowd in the group.")

    def public_slots(self, view: PublicView, scene: Scene) -> Sequence[Slot]:
        return group_slots(view, scene)

    def private_slots(self, view: PrivateView, scene: Scene) -> Sequence[Slot]:
        return as_slots(self.hand(view, scene), scene)

    def hand(self, view: PrivateView, scene: Scene) -> Hand:
        return prompts.hand(view, scene)

    def news(self, event: Event, scene: Scene) -> str | None:
        return news.line(event, scene)

    def is_outdated(self, event: Event, view: PrivateView) -> bool:
        return news.is_outdated(event, view)

    def page_after(self, action: AnyAction, view: PrivateView) -> str | None:
        if isinstance(action, OpenMenu):
            return pages.SEAT if action.topic is Topic.SEAT else pages.FOUL
        return UNCHANGED if isinstance(action, Point) and not made_vote(action, view) else None

    def notice(self, event: Event, scene: Scene) -> Message | None:
        if not isinstance(event, BrainsTakenBack):
            line = self.news(event, scene)
            return Message(lines(scene.heading(), line)) if line else None
        text = scene.t(
            "🚩 The word <b>{word}</b> by {name} is ruled a foul. The brains for its pair "
            "are taken back.",
            word=escape(event.word),
            name=scene.name(event.speaker),
        )
        return Message(lines(scene.heading(), text))

    def picture(self, picture: Picture) -> bytes:
        return draw(picture)

    def toast(self, action: AnyAction, view: PrivateView, scene: Scene) -> str:
        return toast_text(action, view, scene)

    def guess_toast(self, action: AnyAction, guess: Guess, view: PublicView, t: Translator) -> str:
        assert isinstance(action, Point)
        return crowd.toast(action, guess, view, t)

    def refusal(self, refusal: Refusal, scene: Scene) -> str:
        assert isinstance(refusal, Refused)
        return refusal_text(refusal, scene.t)

    def openings(self, view: PrivateView, scene: Scene) -> Sequence[Opening]:
        return openings(view, scene)

    def read(
        self, view: PrivateView, slot: str | None, typed: Typed, scene: Scene
    ) -> Reading[AnyAction] | str | None:
        # Talk in the group is never a move: words and votes are made in private.
        return None if slot is None or typed.in_group else read(view, slot, typed, scene)

    def result(self, view: PublicView, scene: Scene) -> str:
        return result_text(view, scene)
