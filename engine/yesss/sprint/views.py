"""What the group and each player may see of a sprint."""

from msgspec import Struct

from engine.table import Player
from engine.yesss.pairs import Pair
from engine.yesss.sprint.actions import Refused
from engine.yesss.sprint.state import (
    WARNINGS_MS,
    Fate,
    Guess,
    Phase,
    Prompt,
    Ruler,
    Standing,
    State,
)


class OpenClue(Struct, frozen=True):
    speaker: Player
    word: str


class ClosedClue(Struct, frozen=True):
    speaker: Player
    word: str
    fate: Fate
    pair: Pair | None  # None if it was taken back: that pair is still in play
    guess: Guess | None


class PublicView(Struct, frozen=True, kw_only=True):
    board: tuple[str, ...]
    phase: Phase
    started: bool
    deadline_ms: int
    team: tuple[Player, ...]  # those who are ready, or who have played
    unready: tuple[Player, ...]
    warnings_ms: tuple[int, ...]  # those still to give
    score: int
    pairs: tuple[Pair, ...]
    open_clues: tuple[OpenClue, ...]
    answered: tuple[ClosedClue, ...]  # in the order of their answers
    unscored: tuple[ClosedClue, ...]  # once the sprint is over
    spare_ms: int


class RulerView(Struct, frozen=True):
    number: int
    clue: int
    said: OpenClue
    waiting: tuple[OpenClue, ...]
    standing: Standing
    waiting_clues: tuple[int, ...] = ()  # the ids of those that wait


class DoubtView(Struct, frozen=True):
    pair: Pair
    clue: int
    word: str  # of that clue


class DraftView(Struct, frozen=True):
    number: int
    word: str
    standing: Standing
    doubt: DoubtView | None = None


class OwnClueView(Struct, frozen=True):
    number: int
    clue: int
    word: str
    pair: Pair
    standing: Standing


class ClosedView(Struct, frozen=True):
    """A prompt in its last form. It has no outcome if it was put away before its clue had one."""

    number: int
    clue: int | None
    own: bool
    word: str
    outcome: ClosedClue | None
    standing: Standing


PromptView = RulerView | DraftView | OwnClueView | ClosedView


class Progress(Struct, frozen=True, kw_only=True):
    """How a running sprint stands."""

    deadline_ms: int
    warned_ms: int | None  # the latest warning that was given
    score: int
    pairs: tuple[Pair, ...]
    last: ClosedClue | None  # the clue that was answered last


class PrivateView(Struct, frozen=True, kw_only=True):
    board: tuple[str, ...]
    phase: Phase
    seated: bool
    ready: bool
    joined: Standing | None  # None until the clock runs for this player
    prompts: tuple[PromptView, ...]
    slip: Refused | None  # for the toast; no message shows it
    progress: Progress | None = None  # while the clock runs for this player


def public_view(state: State) -> PublicView:
    unscored = [
        index
        for index, clue in enumerate(state.clues)
        if state.phase.over and clue.fate in (Fate.PAIR_GONE, Fate.UNANSWERED)
    ]
    return PublicView(
        board=state.board,
        phase=state.phase,
        started=bool(state.hands),
        deadline_ms=state.deadline_ms,
        team=tuple(sorted(state.hands)) if state.phase.over and state.hands else state.team,
        unready=tuple(player for player in state.table.here if player not in state.ready),
        warnings_ms=state.warnings_ms,
        score=state.score,
        pairs=state.pairs,
        open_clues=tuple(_open(state, clue) for clue in state.open_clues),
        answered=tuple(_closed(state, clue) for clue in state.played),
        unscored=tuple(_closed(state, clue) for clue in unscored),
        spare_ms=state.spare_ms,
    )


def private_view(state: State, player: Player) -> PrivateView:
    hand = state.hands.get(player)
    return PrivateView(
        board=state.board,
        phase=state.phase,
        seated=player in state.table.seats,
        ready=player in state.ready,
        joined=hand.joined if hand else None,
        prompts=tuple(_prompt(state, prompt) for prompt in hand.prompts) if hand else (),
        slip=hand.slip if hand else None,
        progress=_progress(state)
        if state.phase is Phase.RUNNING and player in state.team
        else None,
    )


def _progress(state: State) -> Progress:
    return Progress(
        deadline_ms=state.deadline_ms,
        warned_ms=min((ms for ms in WARNINGS_MS if ms not in state.warnings_ms), default=None),
        score=state.score,
        pairs=state.pairs,
        last=_closed(state, state.played[-1]) if state.played else None,
    )


def _prompt(state: State, prompt: Prompt) -> PromptView:
    number, clue = prompt.number, prompt.clue
    if isinstance(prompt, Ruler):
        said = _open(state, prompt.clue)
        if prompt.closed_ms is not None:
            outcome = None if prompt.set_aside else _closed(state, prompt.clue)
            return ClosedView(number, clue, False, said.word, outcome, prompt.standing)
        waiting = tuple(_open(state, other) for other in prompt.waiting)
        return RulerView(number, prompt.clue, said, waiting, prompt.standing, prompt.waiting)
    if prompt.closed_ms is not None:
        outcome = None if clue is None else _closed(state, clue)
        return ClosedView(number, clue, True, prompt.word, outcome, prompt.standing)
    if clue is None:
        doubt = prompt.doubt
        asked = DoubtView(doubt.pair, doubt.clue, state.clues[doubt.clue].word) if doubt else None
        return DraftView(number, prompt.word, prompt.standing, asked)
    return OwnClueView(number, clue, prompt.word, state.clues[clue].pair, prompt.standing)


def _open(state: State, index: int) -> OpenClue:
    clue = state.clues[index]
    return OpenClue(clue.speaker, clue.word)


def _closed(state: State, index: int) -> ClosedClue:
    clue = state.clues[index]
    assert clue.fate is not None, "an open clue's pair is secret"
    pair = None if clue.fate is Fate.TAKEN_BACK else clue.pair
    return ClosedClue(clue.speaker, clue.word, clue.fate, pair, clue.guess)
