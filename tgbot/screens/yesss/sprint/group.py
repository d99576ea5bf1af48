"""What the group watches: the board, one scoreboard, and the result."""

from collections.abc import Sequence

from engine.yesss.sprint.state import WARNINGS_MS, Fate, Phase
from engine.yesss.sprint.views import ClosedClue, PublicView
from tgbot.screens.message import Button, Message, Slot, lines, paragraphs, plain
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.parts import pair_label, wide_board
from tgbot.screens.yesss.sprint.figures import (
    MARKS,
    bold,
    countdown,
    pairs_line,
    points,
    seconds,
    spoken,
)

LATEST_SHOWN = 3
# Of a message's 4,096, the rest is for the heading, the team, and what is sent along with a result.
LIST_LENGTH = 3000


def slots(view: PublicView, scene: Scene) -> list[Slot]:
    t = scene.t
    if view.phase is Phase.READY:
        text = _getting_ready(view, scene)
    elif view.phase is Phase.RUNNING:
        text = _running(view, scene)
    else:
        text = lines(scene.heading(), how_it_ended(view, scene), _tally(view, scene))
    link = Button(t("Play in the private chat"), url=scene.bot_link)
    scoreboard = Message(text, [] if view.phase.over else [[link]])
    board = wide_board(view.board, scene.group_language)
    return [
        Slot("board", Message(scene.heading(), picture=board), anchor=True),
        Slot("scoreboard", scoreboard, anchor=True),
    ]


def result(view: PublicView, scene: Scene) -> str:
    t = scene.t
    ending = lines(scene.heading(), how_it_ended(view, scene))
    if not view.started:
        return ending
    clues = [_clue(clue, view.board, scene) for clue in (*view.answered, *view.unscored)]
    return paragraphs(
        ending,
        lines(
            _tally(view, scene),
            None if view.phase is Phase.STOPPED else beside_record(view.score, scene),
            t("Team: {names}", names=scene.listing(view.team)),
        ),
        _fitting(clues, scene),
    )


def _getting_ready(view: PublicView, scene: Scene) -> str:
    t = scene.t
    return paragraphs(
        scene.heading(),
        t(
            "Players, open the private chat and tap Ready. "
            "The clock starts when everybody has, or in a minute at the latest."
        ),
        lines(
            t("✅ Ready: {names}", names=scene.listing(view.team)) if view.team else None,
            t("⏳ Waiting for {names}", names=scene.listing(view.unready)),
        ),
    )


def _running(view: PublicView, scene: Scene) -> str:
    t = scene.t
    clock = t("⏱ Ends at {time}", time=scene.moment(view.deadline_ms))
    if given := [ms for ms in WARNINGS_MS if ms not in view.warnings_ms]:
        left = seconds(min(given))
        clock += " · " + t.plural("under {n} second left", "under {n} seconds left", left)
    best = None if scene.record is None else points(scene.record)
    said = ", ".join(spoken(clue, scene) for clue in view.open_clues)
    return paragraphs(
        lines(
            scene.heading(),
            clock,
            _tally(view, scene),
            best and t("Record to beat: {score}", score=best),
            pairs_line(view.pairs, t),
        ),
        lines(*(_clue(clue, view.board, scene) for clue in view.answered[-LATEST_SHOWN:])),
        t("💬 Open clues: {clues}", clues=said) if said else None,
    )


def how_it_ended(view: PublicView, scene: Scene) -> str:
    t = scene.t
    if view.phase is Phase.CALLED_OFF:
        return t("Fewer than two players were ready, so the sprint did not start.")
    if view.phase is Phase.CLEARED:
        return t("🏁 All 21 pairs are gone, with {time} to spare!", time=countdown(view.spare_ms))
    if view.phase is Phase.TIME_UP:
        return t("🏁 Time is up!")
    if view.started:
        return t("The sprint was ended early.")
    return t("The sprint was ended before it began.")


def _tally(view: PublicView, scene: Scene) -> str | None:
    if not view.started:
        return None
    right = sum(clue.fate is Fate.RIGHT for clue in view.answered)
    score = scene.t("Team score: <b>{score}</b>", score=points(view.score))
    return f"{score} (✅ {right} · ❌ {len(view.answered) - right})"


def beside_record(score: int, scene: Scene) -> str:
    t, record = scene.t, scene.record
    if scene.alone:
        if record is None:
            return t("That is your first score: the one to beat.")
        if score > record:
            return t("🏆 Your new best! The old one was {score}.", score=points(record))
        return t("Your best is {score}.", score=points(record))
    if scene.computers:
        return t("A sprint with a computer stays out of the group’s record.")
    if record is None:
        return t("That is the group’s first score: the one to beat.")
    if score > record:
        return t("🏆 A new group record! The old one was {score}.", score=points(record))
    if score == record:
        return t("🏆 That equals the group’s record.")
    return t("The group’s record is {score}.", score=points(record))


def _clue(clue: ClosedClue, board: Sequence[str], scene: Scene) -> str:
    """`❌ orchestra = 2 🎻 + 4 🥁`, and under it who spoke, who answered and how."""
    t, guess, speaker = scene.t, clue.guess, scene.name(clue.speaker)
    if clue.fate is Fate.PAIR_GONE:
        how = t("From {speaker}; another clue took the pair", speaker=speaker)
    elif guess is None:
        how = t("From {speaker}; no answer", speaker=speaker)
    elif clue.fate is Fate.WRONG:
        name, named = scene.name(guess.player), pair_label(board, guess.pair)
        how = t("From {speaker}; {name} chose {pair}", speaker=speaker, name=name, pair=named)
    else:
        how = t("From {speaker}; found by {name}", speaker=speaker, name=scene.name(guess.player))
    pair = f" = {pair_label(board, clue.pair)}" if clue.pair else ""
    return f"{MARKS[clue.fate]} {bold(clue.word)}{pair}\n      {how}"


def _fitting(clues: list[str], scene: Scene) -> str:
    """As many clues as one message holds, which is all of them but for freak words and names."""
    length = 0
    for count, clue in enumerate(clues):
        length += len(plain(clue).encode("utf-16-le")) // 2 + 1
        if length > LIST_LENGTH:
            rest = len(clues) - count
            t = scene.t
            return lines(
                *clues[:count], t.plural("…and {n} more clue", "…and {n} more clues", rest)
            )
    return lines(*clues)
