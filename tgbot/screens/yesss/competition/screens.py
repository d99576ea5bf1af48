"""The competition as `Screens`, with its lobby, its rules and its notices."""

from collections.abc import Sequence

from engine.game import Event, Refusal
from engine.yesss.competition import Competition
from engine.yesss.competition.actions import AnyAction, BrainsTakenBack, Refused, Tap, VoteOvertaken
from engine.yesss.competition.game import turns_for
from engine.yesss.competition.views import PrivateView, PublicView
from tgbot.screens.game import LobbyView, Opening, Reading, Screens, Typed
from tgbot.screens.language import Translator
from tgbot.screens.message import Message, Picture, Rows, Slot, escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition.desk import desk_slots, menu_slot
from tgbot.screens.yesss.competition.group import group_slots
from tgbot.screens.yesss.competition.phrases import move_name
from tgbot.screens.yesss.competition.prompts import prompt_slots
from tgbot.screens.yesss.competition.result import result_text
from tgbot.screens.yesss.competition.toasts import refusal_text, toast_text
from tgbot.screens.yesss.competition.typed import openings, read
from tgbot.screens.yesss.parts import draw, pair_label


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
        desk = desk_slots(view.desk, view, scene) if view.desk else []
        menu = [menu_slot(view.menu, view, scene)] if view.menu else []
        # The last reveal of a turn comes before the next board.
        earlier = prompt_slots(view.turn - 1, view, scene)
        return earlier + desk + prompt_slots(view.turn, view, scene) + menu

    def notice(self, event: Event, scene: Scene) -> Message | None:
        t = scene.t
        match event:
            case VoteOvertaken():
                text = t(
                    "⚠️ {pair} has just been revealed, so it cannot be the pair for <b>{word}</b>. "
                    "Change your vote if you are still in time.",
                    pair=pair_label(event.objects, event.pair),
                    word=escape(event.word),
                )
            case BrainsTakenBack():
                text = t(
                    "🚩 The word <b>{word}</b> by {name} is ruled a foul. The brains for its pair "
                    "are taken back.",
                    word=escape(event.word),
                    name=scene.name(event.speaker),
                )
            case _:
                return None
        return Message(lines(scene.heading(), text))

    def picture(self, picture: Picture) -> bytes:
        return draw(picture)

    def toast(self, action: AnyAction, view: PrivateView, scene: Scene) -> str:
        return toast_text(action, view, scene)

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
