"""One player's view of a sprint, as their page is sent it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.table import Player
from engine.yesss.objects import name_of
from engine.yesss.pairs import Pair
from engine.yesss.sprint import Sprint
from engine.yesss.sprint.state import READY_MS, SPRINT_MS, Fate, Phase
from engine.yesss.sprint.views import ClosedClue, OwnClueView, PrivateView, PublicView, RulerView
from tgbot.screens.message import plain
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.page import words
from tgbot.screens.yesss.sprint import group

Stage = Literal["lobby", "ready", "queued", "paused", "running", "over"]

# Until the end, a page is sent only this many outcomes.
LATEST_SENT = 3
# A page's own clock may be off by this much before it is corrected.
DRIFT_MS = 250


class Card(Struct, frozen=True):
    picture: str
    name: str


class Mate(Struct, frozen=True):
    name: str
    ready: bool


class Asked(Struct, frozen=True):
    clue: int
    word: str
    says: str


class Own(Struct, frozen=True):
    clue: int
    word: str
    pair: Pair


class Outcome(Struct, frozen=True):
    number: int  # its place among all outcomes, from 1
    word: str
    fate: Fate
    pair: Pair | None
    how: str  # in a few words
    story: str  # in full


class PageView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    match: str
    language: str
    stage: Stage
    heading: str
    detail: str | None = None
    # Until this stage ends, and how long it is in all. The page counts down from here.
    left_ms: int | None = None
    whole_ms: int | None = None
    team: list[Mate] = []
    board: list[Card] = []
    score: int | None = None
    pairs: list[Pair] = []
    asked: Asked | None = None
    waiting: list[Asked] = []
    own: list[Own] = []
    outcomes: list[Outcome] = []
    # The button that leads on from a lobby or a result.
    offers: Literal["begin", "again"] | None = None
    is_record: bool = False

    def differs_from(self, older: "PageView", age_s: float) -> bool:
        """In more than the time that its page has counted down by itself."""
        if self.left_ms is None or older.left_ms is None:
            return self != older
        counted_ms = older.left_ms if self.stage == "paused" else older.left_ms - age_s * 1000
        drifted = abs(self.left_ms - max(0, counted_ms)) > DRIFT_MS
        return drifted or replace(self, left_ms=older.left_ms) != older


def lobby_view(seated: Sequence[Player], host: Player | None, scene: Scene) -> PageView:
    """For those who pressed Play again on their page."""
    t, enough = scene.t, len(seated) >= Sprint.min_players
    starts = enough and host == scene.reader
    if not enough or host is None:
        detail = t("The lobby is open in the group. Stay here, and you are in when it starts.")
    elif starts:
        detail = t("Start when everybody is here.")
    else:
        detail = plain(t("Waiting for {name} to start.", name=scene.name(host)))
    return PageView(
        match=scene.match_id,
        language=t.language,
        stage="lobby",
        heading=t("The next sprint"),
        detail=detail,
        team=[Mate(plain(scene.name(player)), True) for player in seated],
        offers="begin" if starts else None,
    )


def sprint_view(
    public: PublicView, private: PrivateView, scene: Scene, queued_ms: int | None = None
) -> PageView:
    """`queued_ms` is how long the sprint has yet to wait for its turn."""
    t = scene.t
    view = PageView(
        match=scene.match_id,
        language=t.language,
        stage="running",
        heading=t.plural("{n} pair left", "{n} pairs left", len(public.pairs)),
        left_ms=max(0, public.deadline_ms - scene.now_ms),
        whole_ms=SPRINT_MS,
        board=[Card(each, name_of(each, t.language)) for each in public.board],
        pairs=list(public.pairs),
    )
    if public.phase.over:
        return _over(view, public, scene)
    if public.phase is Phase.READY:
        team = sorted((*public.team, *public.unready))
        view = replace(
            view,
            stage="ready",
            heading=t("Waiting for the others…"),
            whole_ms=READY_MS,
            team=[Mate(plain(scene.name(each)), each in public.team) for each in team],
        )
    elif queued_ms is not None:
        heading = t("Many sprints are running. Yours is in line.")
        return replace(view, stage="queued", heading=heading, left_ms=queued_ms, whole_ms=None)
    else:
        view = _running(view, public, private, scene)
    return (
        replace(view, stage="paused", heading=t("⏸ The game is paused.")) if scene.paused else view
    )


def _running(view: PageView, public: PublicView, private: PrivateView, scene: Scene) -> PageView:
    t, asked, waiting = scene.t, None, []
    for ruler in (each for each in private.prompts if isinstance(each, RulerView)):
        asked, *waiting = (
            Asked(clue, said.word, plain(t("{name} says", name=scene.name(said.speaker))))
            for clue, said in zip(
                (ruler.clue, *ruler.waiting_clues), (ruler.said, *ruler.waiting), strict=True
            )
        )
    own = (each for each in private.prompts if isinstance(each, OwnClueView))
    return replace(
        view,
        score=public.score,
        asked=asked,
        waiting=waiting,
        own=[Own(each.clue, each.word, each.pair) for each in own],
        outcomes=_outcomes(public.answered, view.board, scene, LATEST_SENT),
    )


def _over(view: PageView, public: PublicView, scene: Scene) -> PageView:
    clues = (*public.answered, *public.unscored)
    counts = public.phase in (Phase.TIME_UP, Phase.CLEARED)
    to_beat = scene.record if counts and (scene.alone or not scene.computers) else None
    return replace(
        view,
        stage="over",
        heading=group.how_it_ended(public, scene),
        detail=group.beside_record(public.score, scene) if counts else None,
        left_ms=None,
        whole_ms=None,
        score=public.score if public.started else None,
        outcomes=_outcomes(clues, view.board, scene, len(clues)),
        offers=None if public.phase is Phase.CALLED_OFF and not scene.alone else "again",
        is_record=to_beat is not None and public.score > to_beat,
    )


def _outcomes(
    clues: Sequence[ClosedClue], board: Sequence[Card], scene: Scene, latest: int
) -> list[Outcome]:
    names = [card.name for card in board]
    return [
        Outcome(
            number,
            clue.word,
            clue.fate,
            clue.pair,
            words.how(clue, scene),
            words.story(clue, names, scene),
        )
        for number, clue in list(enumerate(clues, 1))[-latest:]
    ]
