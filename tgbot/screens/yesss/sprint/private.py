"""A player's chat: Ready, the start, and one message for each clue.

Each has a plain form, and a form as the chat's last message, which `standing` gives. A private chat
takes about one message or edit a second, so no plain form reads the present time.
"""

import re
from functools import partial

from msgspec.structs import replace

from engine.yesss.sprint.actions import Decide, Discard, Next, Pick, Point, Ready, TakeBack
from engine.yesss.sprint.state import SPRINT_MS, Phase, Standing
from engine.yesss.sprint.views import (
    ClosedView,
    DraftView,
    OwnClueView,
    PrivateView,
    PromptView,
    RulerView,
)
from tgbot.screens.language import Translator
from tgbot.screens.message import AsLast, Button, Message, Place, Rows, Slot, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.parts import pair_label, ruler, wide_board
from tgbot.screens.yesss.sprint.figures import (
    bold,
    clock_line,
    countdown,
    objects_line,
    pairs_line,
    points,
    spoken,
)
from tgbot.screens.yesss.sprint.standing import as_last, closed

# How many of a newcomer's prompts say what to do.
EXPLAINED = 4
# A chat that has had no Go by then, as when its player began on the page, is sent none.
GO_LASTS_MS = 10_000


def slots(view: PrivateView, scene: Scene) -> list[Slot]:
    listed = [_ready(view, scene)]
    if view.joined:
        listed.append(_go(view.joined, view, scene))
    listed += (_prompt(prompt, view, scene) for prompt in view.prompts)
    if standby := as_last(view, scene, None, place=Place.STANDBY):
        listed.append(Slot("standing", Message(scene.heading()), as_last=standby))
    return listed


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
        t("You are one team. Find as many of the 21 pairs of objects as you can in 3 minutes."),
        *(_lesson(t) if scene.is_new_to("game") else ()),
        _readiness(view, t),
    )
    asking = view.seated and not view.ready and not view.phase.over
    row = [scene.button(t("✋ Ready"), Ready(), "success")] if asking else []
    if scene.page_url and view.seated and not view.phase.over:
        page = f"{scene.page_url}?match={scene.match_id}"
        row.append(Button(t("⚡ Open the sprint"), style="primary", web_app=page))
    buttons = [row] if row else []
    board = wide_board(view.board, t.language)
    # A latecomer's board comes with the start, right below this.
    is_late = view.joined and view.joined.left_ms < SPRINT_MS
    message = Message(paragraphs(scene.heading(), text), buttons, None if is_late else board)
    last = AsLast(board, scene.heading(), lines("", text), Place.ALWAYS) if asking else None
    return Slot("ready", message, ring=asking, anchor=asking, as_last=last)


def _lesson(t: Translator) -> list[str]:
    return [
        t(
            "💬 <b>Give clues</b> at any time: type a pair and one word that links its two "
            "pictures, like <code>24 orchestra</code> for objects 2 and 4. "
            "The others see only the word. No colours, numbers or compound words."
        ),
        t(
            "👆 <b>Answer</b> a clue by tapping its two objects, without conferring. "
            "The first answer counts for everybody: +1 if right, −1 if wrong."
        ),
    ]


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


def _go(joined: Standing, view: PrivateView, scene: Scene) -> Slot:
    t = scene.t
    how = lines(objects_line(view.board), _how_to_give(t))
    last, progress = as_last(view, scene, None, asks=how), view.progress
    # It reads as the start until the next warning.
    if last and progress and (progress.warned_ms or SPRINT_MS) >= joined.left_ms:
        signal = _signal(max(0, progress.deadline_ms - scene.now_ms), t)
        last = replace(last, clock=f"{signal} {t('Score: {score}', score=points(progress.score))}")
    message = Message(lines(_signal(joined.left_ms, t), how))
    is_stale = not progress or progress.deadline_ms - scene.now_ms < joined.left_ms - GO_LASTS_MS
    return Slot("go", message, ring=True, edit_only=is_stale, as_last=last)


def _signal(left_ms: int, t: Translator) -> str:
    return t("🏁 <b>Go!</b> {time} on the clock.", time=countdown(left_ms))


def _how_to_give(t: Translator) -> str:
    return t(
        "Type a pair and a word, like <code>24 orchestra</code>. "
        "Or type only the word, then tap its two objects."
    )


def _prompt(prompt: PromptView, view: PrivateView, scene: Scene) -> Slot:
    match prompt:
        case RulerView():
            return _ruler(prompt, view, scene)
        case DraftView():
            return _draft(prompt, view, scene)
        case OwnClueView():
            return _own_clue(prompt, view, scene)
        case ClosedView():
            nudge = _how_to_give(scene.t) if _explains(prompt, scene) else None
            return Slot(
                key_of(prompt),
                Message(closed(prompt, view.board, scene)),
                edit_only=not prompt.own,
                as_last=as_last(view, scene, prompt, asks=nudge),
            )


def _ruler(prompt: RulerView, view: PrivateView, scene: Scene) -> Slot:
    t = scene.t
    others = ", ".join(spoken(clue, scene) for clue in prompt.waiting)
    also = t("Also open: {clues}", clues=others) if others else None
    speaker, word = scene.name(prompt.said.speaker), bold(prompt.said.word)
    asks = lines(
        t("💬 {name} says: {word}", name=speaker, word=word),
        t("Tap its two objects, or type their numbers.") if _explains(prompt, scene) else None,
    )
    # Next is there even with nowhere to go, so that the buttons never move.
    onward = scene.button(t("Next"), Next(prompt.clue))
    buttons = _ending_with(ruler(view.board, scene, partial(Point, prompt.clue)), onward)
    last = as_last(view, scene, prompt, asks=asks, also=also, place=_place(prompt, view))
    message = Message(paragraphs(_as_it_stood(prompt.standing, t), asks), buttons)
    return Slot(key_of(prompt), message, anchor=True, as_last=last)


def _draft(prompt: DraftView, view: PrivateView, scene: Scene) -> Slot:
    t, word = scene.t, bold(prompt.word)
    cancel = scene.button(t("Cancel"), Discard(prompt.number))
    if doubt := prompt.doubt:
        asks = t(
            "❓ Is {pair} the pair for your word {word}, or your answer to {clue}?",
            pair=pair_label(view.board, doubt.pair),
            word=word,
            clue=bold(doubt.word),
        )
        mine = scene.button(t("✏️ My word"), Decide(prompt.number, for_draft=True))
        theirs = scene.button(t("💬 My answer"), Decide(prompt.number, for_draft=False))
        buttons: Rows = [[mine, theirs], [cancel]]
    else:
        asks = lines(
            t("✏️ Your word: {word}", word=word),
            t("Tap the two objects you mean, and the team gets the word."),
        )
        buttons = _ending_with(ruler(view.board, scene, partial(Pick, prompt.number)), cancel)
    last = as_last(view, scene, prompt, asks=asks, place=_place(prompt, view))
    message = Message(paragraphs(_as_it_stood(prompt.standing, t), asks), buttons)
    return Slot(key_of(prompt), message, anchor=True, as_last=last)


def _own_clue(prompt: OwnClueView, view: PrivateView, scene: Scene) -> Slot:
    t = scene.t
    text = lines(
        t("📣 Your clue: {word}", word=bold(prompt.word)),
        t("Your secret pair: {pair}", pair=pair_label(view.board, prompt.pair)),
    )
    message = Message(text, [[scene.button(t("↩️ Take back"), TakeBack(prompt.clue))]])
    last = as_last(view, scene, prompt, asks=text)
    return Slot(key_of(prompt), message, anchor=True, as_last=last)


def _place(prompt: RulerView | DraftView, view: PrivateView) -> Place:
    """The ruler keeps to the bottom, unless the player has typed a word or a doubtful pair since.

    An older draft does not come down when a ruler closes, since it would catch that ruler's taps.
    """
    held = next((each for each in view.prompts if isinstance(each, RulerView)), None)
    draft = next((each for each in view.prompts if isinstance(each, DraftView)), None)
    in_doubt = draft and draft.doubt and held and draft.doubt.clue == held.clue
    lowest = draft if in_doubt or draft is view.prompts[-1] else held
    return Place.ALWAYS if prompt is lowest else Place.WHERE_SENT


def _explains(prompt: PromptView, scene: Scene) -> bool:
    return prompt.number < EXPLAINED and scene.is_new_to("game")


def _as_it_stood(standing: Standing, t: Translator) -> str:
    return lines(clock_line(standing.left_ms, standing.score, t), pairs_line(standing.pairs, t))


def _ending_with(rows: Rows, button: Button) -> Rows:
    return [*rows[:-1], [*rows[-1], button]]
