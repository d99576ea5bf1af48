"""A storyteller's private chat: the hand, each answer, answering ahead, and the story itself."""

from typing import Final

from engine.yeahnope.actions import Answer, AnswerAhead, DrawAgain, Mark, Pass, PlayCard, Seal, Skip
from engine.yeahnope.state import Ending, Telling
from engine.yeahnope.views import Finale, Hand, Layout, Sheet, StorytellerView
from tgbot.screens.message import Button, Message, Rows, Slot, escape, in_rows, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces

# In UTF-16 units, as Telegram counts: ten of these fit one message. Only own cards that are nearly
# all emoji are longer.
_LONGEST_IN_HAND: Final = 340


def hand_slot(hand: Hand, scene: Scene) -> Slot:
    t, key = scene.t, f"card.{hand.story}"
    heading = scene.heading(t("Your story"))
    if hand.move is None:
        text = lines(heading, t("No card was played, so this story is skipped."))
        return Slot(key, Message(text), edit_only=True)
    cards = [
        f"<b>{number}.</b> {escape(_in_hand(card, scene))}"
        for number, card in enumerate(hand.cards, 1)
    ]
    text = paragraphs(
        heading,
        t(
            "Pick a card that is <b>true of you</b>. The others then guess where, when and how "
            "it happened. You score if somebody is still in when you answer NOPE."
        ),
        lines(*cards),
        scene.until(hand.move),
    )
    numbers = [
        scene.button(str(index + 1), PlayCard(hand.story, hand.deal, index))
        for index in range(len(hand.cards))
    ]
    again = scene.button(t("🔄 Draw again"), DrawAgain(hand.story, hand.deal))
    return Slot(key, Message(text, [*in_rows(numbers, 5), [again]]), move=hand.move)


def _in_hand(card: str, scene: Scene) -> str:
    words = pieces.card_words(card, scene)
    fits = len(words.encode("utf-16-le")) // 2 <= _LONGEST_IN_HAND
    return words if fits else pieces.short(card, _LONGEST_IN_HAND // 2, scene)


def slots(view: StorytellerView, scene: Scene, in_tiebreak: bool) -> list[Slot]:
    result = [_card(view, scene)]
    if view.layout.tile is not None:
        result.append(_answer(view, view.layout.tile, scene))
    if view.sheet:
        result.append(_sheet(view, view.sheet, scene))
    if view.finale:
        result.append(_telling(view, view.finale, scene, in_tiebreak))
    return result


def how_to_tell(scene: Scene) -> str:
    t = scene.t
    return t("Send me a text or a voice message, and I’ll pass it on to the group.")


def skip_button(layout: Layout, scene: Scene) -> Button:
    t = scene.t
    return scene.button(t.context("telling a story", "Skip"), Skip(layout.number))


def _ahead_button(layout: Layout, scene: Scene) -> Button:
    t = scene.t
    return scene.button(t("⏩ Answer ahead"), AnswerAhead(layout.number))


def _card(view: StorytellerView, scene: Scene) -> Slot:
    """What the hand turns into."""
    t, layout = scene.t, view.layout
    message = Message(pieces.title(layout, scene))
    if not (view.finale or (view.sheet and view.sheet.sealed)):
        offer = t(
            "I’ll ask you about each tile that the others choose. Or answer all the tiles now, "
            "and they can play on without you."
        )
        message = Message(paragraphs(message.text, offer), [[_ahead_button(layout, scene)]])
    return Slot(f"card.{layout.number}", message, edit_only=True)


def _answer(view: StorytellerView, tile: int, scene: Scene) -> Slot:
    t, layout = scene.t, view.layout
    step = len(layout.yeahs)
    key = f"answer.{layout.number}.{step}"
    if view.move is None:
        # A sealed answer reads the same once revealed, which spares an edit.
        answer = False if view.finale and view.finale.ending is Ending.NOPE else view.answer
        if answer is None:
            outcome = t("{tile}: no answer was revealed.", tile=pieces.face(layout, tile, scene))
        else:
            outcome = pieces.answered(layout, tile, answer, scene)
        return Slot(key, Message(lines(pieces.title(layout, scene), outcome)), edit_only=True)
    text = paragraphs(
        pieces.in_question(layout, scene),
        lines(
            t(
                "Has it happened to you like this? Answer honestly, for this tile by itself, "
                "and save the story for later."
            ),
            t.plural(
                "A NOPE gives you {n} point, if anybody is still in.",
                "A NOPE gives you {n} points, if anybody is still in.",
                step + 1,
            ),
        ),
        t("Rather not say? Pass ends the story, with no points for you and no questions asked."),
        scene.until(view.move),
    )
    buttons = [
        [
            scene.button("✅ YEAH", Answer(layout.number, step, True), "success"),
            scene.button("❌ NOPE", Answer(layout.number, step, False), "danger"),
        ],
        [
            _ahead_button(layout, scene),
            scene.button(t.context("declining to answer", "Pass"), Pass(layout.number, step)),
        ],
    ]
    return Slot(key, Message(text, buttons), move=view.move)


def _sheet(view: StorytellerView, sheet: Sheet, scene: Scene) -> Slot:
    """The marks stand on the buttons alone, so they go when the buttons go."""
    t, layout = scene.t, view.layout
    key, title = f"ahead.{layout.number}.{sheet.opened_at_step}", pieces.title(layout, scene)
    if sheet.opened_mid_step:
        # Asked for under a tile's question, it must come below that, even if it is open above.
        key += ".mid"
    if sheet.sealed:
        note = t("🔒 Sealed. Only the chosen tiles are revealed, and the rest are erased.")
        return Slot(key, Message(lines(title, note)), edit_only=True)
    if view.finale:
        note = t("This story is over, and your marks are erased.")
        return Slot(key, Message(lines(title, note)), edit_only=True)
    task = t(
        "Tap every way in which this has happened to you: honestly, each tile by itself. The "
        "rest count as NOPE. Then seal your answers, which is final."
    )
    promise = t("Only tiles that the guessers choose are ever revealed.")
    tiles = [
        scene.button(
            pieces.face(layout, tile, scene, "✅" if tile in sheet.marks else None),
            Mark(layout.number, tile),
            "success" if tile in sheet.marks else None,
        )
        for tile in sheet.tiles
    ]
    yeahs, nopes = len(sheet.marks), len(sheet.tiles) - len(sheet.marks)
    label = t("🔒 Seal: {yeahs} YEAH, {nopes} NOPE", yeahs=yeahs, nopes=nopes)
    seal = scene.button(label, Seal(layout.number), "primary")
    return Slot(key, Message(paragraphs(title, task, promise), [*in_rows(tiles, 2), [seal]]))


def _telling(view: StorytellerView, finale: Finale, scene: Scene, in_tiebreak: bool) -> Slot:
    """In a tie-break the story is asked for by a prompt with a deadline instead."""
    t, layout = scene.t, view.layout
    asking = view.telling is Telling.ASKED and not in_tiebreak
    note = None
    buttons: Rows = []
    if asking:
        note = lines(
            t("🎤 <b>Now tell what happened!</b> The best story wins a tie."),
            how_to_tell(scene),
            t("Take your time: nobody waits for it."),
        )
        buttons = [[skip_button(layout, scene)]]
    elif view.may_add:
        note = t("🎤 The group has your story. To add to it, reply to this message.")
    elif view.telling is Telling.TOLD:
        note = t("🎤 The group has your story.")
    text = paragraphs(pieces.ended(layout, finale, scene), note)
    return Slot(f"tell.{layout.number}", Message(text, buttons), edit_only=not asking)
