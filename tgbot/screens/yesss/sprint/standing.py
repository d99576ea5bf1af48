"""What the last message of a sprinter's chat carries: the board, and how the sprint stands."""

from collections.abc import Sequence

from engine.yesss.sprint.state import Fate
from engine.yesss.sprint.views import (
    ClosedClue,
    ClosedView,
    DraftView,
    OwnClueView,
    PrivateView,
    PromptView,
)
from tgbot.screens.message import AsLast, Place, lines, paragraphs, plain
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.parts import pair_label, wide_board
from tgbot.screens.yesss.sprint.figures import MARKS, bold, clock_line, pairs_line, seconds

# Of a caption's 1,024, the rest is for the clock and a hint.
CAPTION_ROOM = 780


def as_last(
    view: PrivateView,
    scene: Scene,
    prompt: PromptView | None,
    *,
    asks: str | None = None,
    also: str | None = None,
    place: Place = Place.WHERE_SENT,
) -> AsLast | None:
    """What the message `asks` comes last, next to its buttons: text above can grow without moving
    either. What it `also` says is left out where freak words leave no room."""
    t, progress = scene.t, view.progress
    if progress is None:
        return None
    state = lines(_warning(progress.warned_ms, scene), pairs_line(progress.pairs, t))
    news = lines(*_news(view, prompt, progress.last, scene))
    room = CAPTION_ROOM - _length(paragraphs(state, news, asks))
    asides = []
    for aside in filter(None, (also, *_own_words(view, prompt, scene))):
        if _length(aside) < room:
            asides.append(aside)
            room -= _length(aside) + 1
    clock = clock_line(max(0, progress.deadline_ms - scene.now_ms), progress.score, t)
    return AsLast(
        wide_board(view.board, t.language),
        " · ".join(filter(None, (clock, scene.group))),
        paragraphs(state, news, lines(*asides, asks)),
        place,
    )


def closed(view: ClosedView, board: Sequence[str], scene: Scene) -> str:
    if view.outcome:
        return _outcome(view.outcome, board, scene)
    if view.own:
        return scene.t("✏️ {word} was not sent.", word=bold(view.word))
    return scene.t("⏭ You skipped {word}.", word=bold(view.word))


def _warning(warned_ms: int | None, scene: Scene) -> str | None:
    if warned_ms is None:
        return None
    t = scene.t
    return t.plural(
        "⏰ <b>Under {n} second left!</b>", "⏰ <b>Under {n} seconds left!</b>", seconds(warned_ms)
    )


def _news(
    view: PrivateView, prompt: PromptView | None, last: ClosedClue | None, scene: Scene
) -> list[str]:
    """The last outcome, and what became of this message's own prompt, the later one below."""
    news = [_outcome(last, view.board, scene)] if last else []
    if isinstance(prompt, ClosedView) and not (last and prompt.outcome == last):
        was_answered = prompt.outcome is not None and prompt.outcome.guess is not None
        news.insert(0 if was_answered else len(news), closed(prompt, view.board, scene))
    return news


def _own_words(view: PrivateView, prompt: PromptView | None, scene: Scene) -> list[str]:
    """The reader's words that are still open on messages further up."""
    t, said = scene.t, []
    for other in view.prompts:
        if isinstance(other, OwnClueView) and other is not prompt:
            pair = pair_label(view.board, other.pair)
            said.append(t("📣 Your clue: {word}", word=f"{bold(other.word)} = {pair}"))
        elif isinstance(other, DraftView) and other is not prompt:
            said.append(t("✏️ {word} still needs its pair, above.", word=bold(other.word)))
    return said


def _outcome(clue: ClosedClue, board: Sequence[str], scene: Scene) -> str:
    pair = f" = {pair_label(board, clue.pair)}" if clue.pair else ""
    return lines(f"{MARKS[clue.fate]} {bold(clue.word)}{pair}", _verdict(clue, board, scene))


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


def _length(text: str) -> int:
    return len(plain(text).encode("utf-16-le")) // 2
