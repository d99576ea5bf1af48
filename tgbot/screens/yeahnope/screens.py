"""YeahNOPE behind the interface that every game's screens implement."""

from collections.abc import Sequence

from engine.game import Event, Refusal
from engine.pacing import Pace
from engine.yeahnope import game as rules
from engine.yeahnope.actions import AnswerAhead, GoOut, Mark, Move, Refused, StoryTold, Tap, Tell
from engine.yeahnope.state import Telling
from engine.yeahnope.storyteller import too_long
from engine.yeahnope.views import Layout, PrivateView, PublicView, StorytellerView
from tgbot.screens import applause
from tgbot.screens.game import LobbyView, Opening, Reading, Screens, Typed
from tgbot.screens.hand import Hand, as_slots
from tgbot.screens.language import Translator
from tgbot.screens.message import Message, Rows, Slot, escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import group, guesser, news, pieces, storyteller, tiebreak, toasts
from tgbot.screens.yeahnope.hand import hand
from tgbot.screens.yeahnope.result import result

# The slots that ask for a story in private. A reply to any other is shown back first.
_ASK_FOR_THE_STORY = ("tell.", tiebreak.LAST_WORD)
# In characters. A shorter reply in the group may only be "Give me a second".
_SURELY_A_STORY = 40


class YeahNopeScreens(Screens[Move, PublicView, PrivateView]):
    game = rules.YeahNope()
    taps = Tap

    def title(self, t: Translator) -> str:
        return "YeahNOPE"

    def blurb(self, t: Translator) -> str:
        pitch = t(
            "Guess where and when your friends’ true stories happened, and get out before the NOPE."
        )
        return f"{pitch} {t('For ages 16 and up.')}"

    def rules(self, t: Translator) -> str:
        return paragraphs(
            t(
                "<b>YeahNOPE</b> is for 3 to 8 players, aged 16 and up. In each round everybody "
                "is the storyteller once."
            ),
            lines(
                t("1. The storyteller plays a card that is true of them."),
                t(
                    "2. The others choose a tile that they think is true as well. The majority "
                    "decides, or else the first guesser to the storyteller’s left."
                ),
                t("3. The storyteller answers honestly: YEAH or NOPE. Each tile counts by itself."),
                t(
                    "4. After a YEAH, stay in for another tile, or go OUT with a point for each "
                    "YEAH so far. You can go OUT until the answer is revealed."
                ),
                t(
                    "5. A NOPE ends it. Whoever is still in gets nothing, and the storyteller "
                    "gets a point for each tile played. If everybody is out first, the "
                    "storyteller gets nothing."
                ),
                t("6. Only then does the storyteller tell what happened."),
            ),
            t(
                "<b>Example.</b> Ada plays “I locked myself out”. At home? YEAH. Ben goes OUT with "
                "1 point. In winter? YEAH. Cleo goes OUT with 2. Abroad? NOPE! Dev is still in and "
                "gets nothing, and Ada gets 3."
            ),
            t("The most points win. In a tie, the others vote for the best story."),
        )

    def move_name(self, kind: str, t: Translator) -> str:
        return group.move_name(kind, t)

    def lobby(self, view: LobbyView, scene: Scene) -> tuple[str | None, Rows]:
        t = scene.t
        count = rules.round_count(view.players, view.choices)
        together = rules.side_by_side(scene.pace, view.choices)
        rows = [
            [
                scene.choice(
                    t.plural("{n} round", "{n} rounds", n), rules.ROUNDS, str(n), n == count
                )
                for n in map(int, self.game.choices[rules.ROUNDS])
            ]
        ]
        if scene.pace is not Pace.LIVE:
            rows.append(
                [
                    scene.choice(t("Side by side"), rules.ORDER, rules.SIDE_BY_SIDE, together),
                    scene.choice(
                        t("One at a time"), rules.ORDER, rules.ONE_AT_A_TIME, not together
                    ),
                ]
            )
        rows.append([scene.claim_first(t("🎂 I had the latest birthday"))])
        if together:
            order = t("In each round everybody tells a story, all side by side.")
        else:
            order = t("In each round everybody tells a story, one at a time.")
        if view.first is None:
            first = t("🎂 Whoever had a birthday most recently goes first.")
        else:
            first = t("🎂 {name} goes first.", name=scene.name(view.first))
        return lines(order, first), rows

    def public_slots(self, view: PublicView, scene: Scene) -> Sequence[Slot]:
        return group.slots(view, scene)

    def private_slots(self, view: PrivateView, scene: Scene) -> Sequence[Slot]:
        return as_slots(self.hand(view, scene), scene)

    def hand(self, view: PrivateView, scene: Scene) -> Hand:
        return hand(view, scene)

    def news(self, event: Event, scene: Scene) -> str | None:
        return news.line(event, scene)

    def page_after(self, action: Move, view: PrivateView) -> str | None:
        if isinstance(action, AnswerAhead | Mark):
            return storyteller.sheet_key(action.story)
        # The first tap on OUT leaves its button there for the second.
        leaving = (guess for guess in view.guessing if guess.leaving)
        if isinstance(action, GoOut):
            return next(
                (guesser.key_of(g) for g in leaving if g.layout.number == action.story), None
            )
        return None

    def notice(self, event: Event, scene: Scene) -> Message | None:
        if not isinstance(event, StoryTold):
            line = self.news(event, scene)
            return Message(lines(scene.heading(), line)) if line else None
        words = event.text and f"<blockquote>{escape(event.text)}</blockquote>"
        if not (event.text or event.voice):
            words = scene.t("🎤 Told above. How did you like it?")
        return Message(
            lines(pieces.header(event.storyteller, event.card, scene), words),
            applause.buttons(str(event.story), scene),
            voice=event.voice,
            reply_to=group.card_key(event.story),
        )

    def toast(self, action: Move, view: PrivateView, scene: Scene) -> str:
        return toasts.confirm(action, view, scene)

    def refusal(self, refusal: Refusal, scene: Scene) -> str:
        assert isinstance(refusal, Refused)
        return toasts.explain(refusal, scene.t)

    def openings(self, view: PrivateView, scene: Scene) -> Sequence[Opening]:
        if layout := _last_word(view):
            return [_opening(layout, scene)]
        asked = [own.layout for own in view.telling if own.telling is Telling.ASKED]
        return [_opening(layout, scene) for layout in reversed(asked)]

    def read(
        self, view: PrivateView, slot: str | None, typed: Typed, scene: Scene
    ) -> Reading[Move] | str | None:
        """The only thing that is ever typed is the story behind a card."""
        t, own = scene.t, _own_story(view, slot or "")
        if own is None:
            return None
        text, asked = (typed.text or "").strip(), (slot or "").startswith(_ASK_FOR_THE_STORY)
        if own.finale is None:
            problem = Refused.TOO_EARLY_TO_TELL
        elif not own.finale.ending.played_out:
            return None if typed.in_group else t("That story has ended, and I pass nothing on.")
        elif (typed.in_group and own.telling is Telling.TOLD) or not (asked or typed.in_group):
            return None
        elif not (text or typed.voice):
            problem = Refused.NOTHING_TOLD
        elif too_long(text) and not typed.in_group:
            problem = Refused.TOO_LONG
        else:
            told = Tell(own.layout.number, text or None, typed.voice, typed.in_group)
            is_long = bool(typed.voice) or len(text) >= _SURELY_A_STORY
            return Reading(told, sure=typed.in_group and is_long)
        return None if typed.in_group else toasts.explain(problem, t)

    def result(self, view: PublicView, scene: Scene) -> str:
        return result(view, scene)


def _last_word(view: PrivateView) -> Layout | None:
    """The story that a tie-break is waiting for."""
    return view.last_word.untold[0] if view.last_word and view.last_word.untold else None


def _opening(layout: Layout, scene: Scene) -> Opening:
    """It names its story, since a tie-break's prompt may move on before the confirming tap."""
    return Opening(storyteller.tell_key(layout.number), storyteller.tell_label(layout, scene))


def _own_story(view: PrivateView, slot: str) -> StorytellerView | None:
    """The reader's own story that a slot belongs to. A story's keys are `<kind>.<number>…`."""
    kind, _, rest = slot.partition(".")
    number = rest.partition(".")[0]
    if slot == tiebreak.LAST_WORD and (layout := _last_word(view)):
        number = str(layout.number)
    elif kind == "round":
        return None
    return next((own for own in view.telling if str(own.layout.number) == number), None)
