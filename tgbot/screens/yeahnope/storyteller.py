"""What a storyteller is asked: a card, each answer or all of them ahead, and the story itself."""

from typing import Final

from engine.yeahnope.actions import Answer, AnswerAhead, DrawAgain, Mark, Pass, PlayCard, Seal, Skip
from engine.yeahnope.state import Kind
from engine.yeahnope.views import Hand, Layout, StorytellerView
from tgbot.screens.hand import Prompt
from tgbot.screens.message import Button, escape, in_rows, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces

# In UTF-16 units, as Telegram counts: ten of these fit one message. Only own cards that are nearly
# all emoji are longer.
_LONGEST_IN_HAND: Final = 340


def sheet_key(story: int) -> str:
    return f"ahead.{story}"


def tell_key(story: int) -> str:
    return f"tell.{story}"


def cards(hand: Hand, scene: Scene) -> Prompt:
    t = scene.t
    listed = [
        f"<b>{number}.</b> {escape(_in_hand(card, scene))}"
        for number, card in enumerate(hand.cards, 1)
    ]
    lesson = t(
        "The others then guess where, when and how it happened. You score if somebody is still in "
        "when you answer NOPE."
    )
    numbers = [
        scene.button(str(index + 1), PlayCard(hand.story, hand.deal, index))
        for index in range(len(hand.cards))
    ]
    again = scene.button(t("🔄 Draw again"), DrawAgain(hand.story, hand.deal))
    text = lines(t("🃏 Your story: <b>pick a card that is true of you.</b>"), *listed)
    return Prompt(f"card.{hand.story}", text, [*in_rows(numbers, 5), [again]], hand.move, lesson)


def answer(view: StorytellerView, scene: Scene) -> Prompt:
    t, layout = scene.t, view.layout
    step = len(layout.yeahs)
    lesson = " ".join(
        (
            t("Answer honestly, for this tile by itself, and save the story for later."),
            t.plural(
                "A NOPE gives you {n} point, if anybody is still in.",
                "A NOPE gives you {n} points, if anybody is still in.",
                step + 1,
            ),
            t(
                "Rather not say? Pass ends the story, with no points for you and no questions "
                "asked."
            ),
        )
    )
    buttons = [
        [
            scene.button("✅ YEAH", Answer(layout.number, step, True), "success"),
            scene.button("❌ NOPE", Answer(layout.number, step, False), "danger"),
        ],
        [
            ahead_button(layout, scene),
            scene.button(t.context("declining to answer", "Pass"), Pass(layout.number, step)),
        ],
    ]
    text = lines(pieces.in_question(layout, scene), t("<b>Has it happened to you like this?</b>"))
    return Prompt(f"answer.{layout.number}.{step}", text, buttons, view.move, lesson)


def sheet(view: StorytellerView, scene: Scene) -> Prompt:
    """The marks stand on the buttons alone, so they go when the buttons go."""
    t, layout, marked = scene.t, view.layout, view.sheet
    key, title, label = sheet_key(layout.number), pieces.title(layout, scene), t("⏩ Answer ahead")
    if marked is None:
        offer = t(
            "I’ll ask you about each tile that the others choose. Or answer all the tiles now, "
            "and they can play on without you."
        )
        return Prompt(key, paragraphs(title, offer), [[ahead_button(layout, scene)]], label=label)
    task = t(
        "Tap every way in which this has happened to you: honestly, each tile by itself. The "
        "rest count as NOPE. Then seal your answers, which is final."
    )
    promise = t("Only tiles that the guessers choose are ever revealed.")
    tiles = [
        scene.button(
            pieces.face(layout, tile, scene, "✅" if tile in marked.marks else None),
            Mark(layout.number, tile),
            "success" if tile in marked.marks else None,
        )
        for tile in marked.tiles
    ]
    yeahs, nopes = len(marked.marks), len(marked.tiles) - len(marked.marks)
    count = t("🔒 Seal: {yeahs} YEAH, {nopes} NOPE", yeahs=yeahs, nopes=nopes)
    seal = scene.button(count, Seal(layout.number), "primary")
    return Prompt(key, paragraphs(title, task, promise), [*in_rows(tiles, 2), [seal]], label=label)


def telling(view: StorytellerView, scene: Scene) -> Prompt:
    t, layout = scene.t, view.layout
    text = lines(
        pieces.card_line(layout.card, scene),
        t("🎤 <b>Now tell what happened!</b> The best story wins a tie."),
        how_to_tell(scene),
    )
    label = tell_label(layout, scene)
    return Prompt(tell_key(layout.number), text, [[skip_button(layout, scene)]], label=label)


def tell_label(layout: Layout, scene: Scene) -> str:
    return f"🎤 {escape(pieces.short(layout.card, 26, scene))}"


def addition(view: StorytellerView, scene: Scene) -> Prompt:
    t, layout = scene.t, view.layout
    text = lines(
        pieces.card_line(layout.card, scene),
        t("🎤 The group has your story. To add to it, reply to this message."),
    )
    return Prompt(tell_key(layout.number), text, label=t("🎤 Add to my story"))


def done(view: StorytellerView, scene: Scene) -> str:
    t, layout = scene.t, view.layout
    if view.sheet and view.sheet.sealed:
        return t("🔒 Your answers are sealed, and the others can play on without you.")
    if layout.tile is not None and view.answer is not None:
        return f"🔒 {pieces.answered(layout, layout.tile, view.answer, scene)}"
    card = t("✔️ Your card: <b>{card}</b>", card=escape(pieces.short(layout.card, 80, scene)))
    tip = t("Going offline? Answer ahead, and the others can play on without you.")
    return lines(card, f"<i>{tip}</i>" if scene.is_new_to(Kind.CARD) else None)


def how_to_tell(scene: Scene) -> str:
    return scene.t("Reply with a text or a voice message, and I’ll pass it on to everybody.")


def skip_button(layout: Layout, scene: Scene) -> Button:
    return scene.button(scene.t.context("telling a story", "Skip"), Skip(layout.number))


def ahead_button(layout: Layout, scene: Scene) -> Button:
    return scene.button(scene.t("⏩ Answer ahead"), AnswerAhead(layout.number))


def _in_hand(card: str, scene: Scene) -> str:
    words = pieces.card_words(card, scene)
    fits = len(words.encode("utf-16-le")) // 2 <= _LONGEST_IN_HAND
    return words if fits else pieces.short(card, _LONGEST_IN_HAND // 2, scene)
