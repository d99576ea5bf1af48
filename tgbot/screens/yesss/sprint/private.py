"""A player's chat: the board, Ready, the start, and one message for each clue.

A private chat takes about one message or edit a second, so nothing here reads the present time, and
a message that has shown its outcome never changes again.
"""

import re
from collections.abc import Sequence
from functools import partial

from engine.yesss.sprint.actions import Discard, Next, Pick, Point, Ready, TakeBack
from engine.yesss.sprint.state import SPRINT_MS, Fate, Phase, Standing
from engine.yesss.sprint.views import (
    ClosedClue,
    ClosedView,
    DraftView,
    OwnClueView,
    PrivateView,
    PromptView,
    RulerView,
)
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, Rows, Slot, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.parts import board_slot, pair_label, ruler
from tgbot.screens.yesss.sprint.figures import (
    MARKS,
    bold,
    countdown,
    objects_line,
    pairs_line,
    points,
    spoken,
)


def slots(view: PrivateView, scene: Scene) -> list[Slot]:
    listed = [board_slot("board", view.board, scene.heading(), scene), _ready(view, scene)]
    if view.joined:
        listed.append(_go(view.joined, view.board, scene))
    return listed + [_prompt(prompt, view.board, scene) for prompt in view.prompts]


def key_of(prompt: PromptView) -> str:
    """A ruler's key names its clue, so that a reply is understood after the view has dropped it."""
    if isinstance(prompt, RulerView) or (isinstance(prompt, ClosedView) and not prompt.own):
        return f"ruler{prompt.number}.{prompt.clue}"
    return f"word{prompt.number}"


def clue_in(key: str | None) -> int | None:
    match = re.fullmatch(r"ruler\d+\.(\d+)", key or "")
    return int(match[1]) if match else None


def is_own_word(key: str | None) -> bool:
    return key is not None and key.startswith("word")


def _ready(view: PrivateView, scene: Scene) -> Slot:
    t = scene.t
    text = paragraphs(
        scene.heading(),
        t("You are one team. Find as many of the 21 pairs of objects as you can in 3 minutes."),
        t(
            "💬 <b>Give clues</b> at any time: type a pair and one word that links its two "
            "pictures, like <code>24 orchestra</code> for objects 2 and 4. "
            "The others see only the word. No colours, numbers or compound words."
        ),
        t(
            "👆 <b>Answer</b> a clue by tapping its two objects, without conferring. "
            "The first answer counts for everybody: +1 if right, −1 if wrong."
        ),
        _readiness(view, t),
    )
    asking = view.seated and not view.ready and not view.phase.over
    row = [scene.button(t("✋ Ready"), Ready(), "success")] if asking else []
    if scene.page_url and view.seated and not view.phase.over:
        page = f"{scene.page_url}?match={scene.match_id}"
        row.append(Button(t("⚡ Open the sprint"), style="primary", web_app=page))
    buttons = [row] if row else []
    return Slot("ready", Message(text, buttons), ring=asking, anchor=asking)


def _readiness(view: PrivateView, t: Translator) -> str | None:
    if view.phase is Phase.CALLED_OFF:
        return t("Fewer than two players were ready. The lobby is back in the group.")
    if view.joined and view.joined.left_ms < SPRINT_MS:
        return None
    # The start is a message of its own, and does not spend an edit on this one.
    if view.joined or (view.ready and view.seated and view.phase is Phase.READY):
        return t("✅ You are ready. Stay in this chat: the sprint is played here.")
    if not view.seated:
        return t("You have left this sprint.")
    if view.phase is Phase.READY:
        return t("Tap Ready. The clock starts when everybody has, or in a minute at the latest.")
    if view.phase is Phase.RUNNING:
        return t("The clock is running. Tap Ready to join in.")
    return t("This sprint is over.")


def _go(joined: Standing, board: Sequence[str], scene: Scene) -> Slot:
    t = scene.t
    text = lines(
        t("🏁 <b>Go!</b> {time} on the clock.", time=countdown(joined.left_ms)),
        t(
            "Type a pair and a word, like <code>24 orchestra</code>. "
            "Or type only the word, then tap its two objects."
        ),
        "",
        objects_line(board),
        pairs_line(joined.pairs, t) if joined.left_ms < SPRINT_MS else None,
    )
    return Slot("go", Message(text), ring=True)


def _prompt(prompt: PromptView, board: Sequence[str], scene: Scene) -> Slot:
    match prompt:
        case RulerView():
            message = _ruler(prompt, board, scene)
        case DraftView():
            message = _draft(prompt, board, scene)
        case OwnClueView():
            message = _own_clue(prompt, board, scene)
        case ClosedView():
            message = Message(_closed(prompt, board, scene))
            return Slot(key_of(prompt), message, edit_only=not prompt.own)
    return Slot(key_of(prompt), message, anchor=True)


def _ruler(view: RulerView, board: Sequence[str], scene: Scene) -> Message:
    t = scene.t
    others = ", ".join(spoken(clue, scene) for clue in view.waiting)
    # The word comes last, next to the buttons: text above it can grow without moving either.
    text = paragraphs(
        lines(scene.heading(), _standing(view.standing, t)),
        t("Also open: {clues}", clues=others) if others else None,
        lines(
            t(
                "💬 {name} says: {word}",
                name=scene.name(view.said.speaker),
                word=bold(view.said.word),
            ),
            t("Tap its two objects, or type their numbers."),
        ),
    )
    # Next is there even with nowhere to go, so that the buttons never move.
    onward = scene.button(t("Next"), Next(view.clue))
    return Message(text, _ending_with(ruler(board, scene, partial(Point, view.clue)), onward))


def _draft(view: DraftView, board: Sequence[str], scene: Scene) -> Message:
    t = scene.t
    text = paragraphs(
        lines(scene.heading(), _standing(view.standing, t)),
        lines(
            t("✏️ Your word: {word}", word=bold(view.word)),
            t("Tap the two objects you mean, and the team gets the word."),
        ),
    )
    cancel = scene.button(t("Cancel"), Discard(view.number))
    return Message(text, _ending_with(ruler(board, scene, partial(Pick, view.number)), cancel))


def _own_clue(view: OwnClueView, board: Sequence[str], scene: Scene) -> Message:
    t = scene.t
    text = paragraphs(
        lines(scene.heading(), _standing(view.standing, t, board)),
        lines(
            t("📣 Your clue: {word}", word=bold(view.word)),
            t("Your secret pair: {pair}", pair=pair_label(board, view.pair)),
        ),
    )
    return Message(text, [[scene.button(t("↩️ Take back"), TakeBack(view.clue))]])


def _closed(view: ClosedView, board: Sequence[str], scene: Scene) -> str:
    t, word, clue = scene.t, bold(view.word), view.outcome
    if clue is None:
        if view.own:
            return t("✏️ {word} was not sent.", word=word)
        return t("⏭ You skipped {word}.", word=word)
    pair = f" = {pair_label(board, clue.pair)}" if clue.pair else ""
    # This is often the last message in the chat, and so where a speaker looks for the next pair.
    going_on = view.standing.pairs and clue.fate is not Fate.UNANSWERED
    return paragraphs(
        lines(f"{MARKS[clue.fate]} {word}{pair}", _verdict(clue, board, scene)),
        _standing(view.standing, t, board) if going_on else None,
    )


def _verdict(clue: ClosedClue, board: Sequence[str], scene: Scene) -> str:
    t, guess = scene.t, clue.guess
    if guess is None:
        if clue.fate is Fate.PAIR_GONE:
            return t("Another clue took this pair off the table. No point is lost.")
        if clue.fate is Fate.TAKEN_BACK:
            return t("This clue was taken back. No point is lost.")
        return t("The sprint ended before an answer came.")
    name, named = scene.name(guess.player), pair_label(board, guess.pair)
    if guess.player == scene.reader:
        if clue.fate is Fate.RIGHT:
            return t("Yesss! Your answer is right: +1")
        return t("Your answer was {pair}: −1", pair=named)
    if clue.fate is Fate.RIGHT:
        return t("Yesss! Right answer from {name}: +1", name=name)
    return t("The answer from {name} was {pair}: −1", name=name, pair=named)


def _standing(standing: Standing, t: Translator, board: Sequence[str] = ()) -> str:
    time, score = countdown(standing.left_ms), points(standing.score)
    return lines(
        t("⏱ {time} left · Score: {score}", time=time, score=score),
        objects_line(board) if board else None,
        pairs_line(standing.pairs, t),
    )


def _ending_with(rows: Rows, button: Button) -> Rows:
    return [*rows[:-1], [*rows[-1], button]]
