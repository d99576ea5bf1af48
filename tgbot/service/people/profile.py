"""A person as they are stored."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine.pacing import DAY_MS, Hours
from tgbot.store.documents import Document

# A question that has gone unanswered for this long is forgotten.
OPEN_MS = 7 * DAY_MS
# A kind of move is explained until a person has made it this often.
LESSONS = 2
# The kind under which whole games are counted, for a game in which no move is ever owed.
WHOLE_GAME = "game"


class Tally(Struct, omit_defaults=True):
    played: int = 0
    wins: int = 0
    points: int = 0
    best: int | None = None

    def add(self, points: int | None, *, won: bool) -> None:
        self.played += 1
        self.wins += won
        if points is not None:
            self.points += points
            self.best = points if self.best is None else max(self.best, points)


class Question(StrEnum):
    ZONE = "zone"
    QUIET = "quiet"
    SCHEDULE = "schedule"
    CARDS = "cards"


class Asking(Struct, frozen=True):
    """What the bot has asked somebody to type in private."""

    question: Question
    asked_ms: int
    about: str = ""  # a match, a group, or the preview of a paste
    typed: str = ""  # an answer that cannot be read until its writer's zone is known
    interrupted: "Asking | None" = None  # the question that is open again after this one


class Draft(Struct, frozen=True, omit_defaults=True):
    """Something typed, waiting for its confirming tap."""

    text: str | None = None
    voice: str | None = None
    in_group: bool = False


class Profile(Document, kw_only=True):
    """What the bot knows of one person, stored under their user id."""

    kind: ClassVar[str] = "user"
    full_name: str
    language: str
    chose_language: bool = False
    hours: Hours = field(default_factory=Hours)
    reachable: bool = False
    asked_zone: bool = False
    morning_ms: int = 0  # when a morning message last rang
    troubles: list[str] = []  # of an owner: those that they were told of, and that still last
    match_ids: list[str] = []  # every stored match that names them
    group_ids: list[str] = []  # every group that does
    muted_ids: list[str] = []  # the groups whose invitations they have stopped
    tallies: dict[str, Tally] = {}
    computer_tallies: dict[str, Tally] = {}  # of the games in which a computer played
    # By "<game>.<kind of move>": how often they have made it, counted up to LESSONS.
    practice: dict[str, int] = {}
    # Where their conversation with the bot stands. The chat face keeps these three.
    asking: Asking | None = None
    drafts: dict[str, Draft] = {}
    editing: str | None = None  # the group whose own cards they last opened

    @property
    def user_id(self) -> int:
        return int(self.id)

    def practise(self, game: str, kind: str) -> None:
        key = f"{game}.{kind}"
        self.practice[key] = min(LESSONS, self.practice.get(key, 0) + 1)

    def knows(self, game: str) -> tuple[str, ...]:
        learnt = (key.partition(".") for key, count in self.practice.items() if count >= LESSONS)
        return tuple(kind for of, _, kind in learnt if of == game)

    def open_question(self, now_ms: int) -> Asking | None:
        return self.asking if self.asking and now_ms < self.asking.asked_ms + OPEN_MS else None

    def ask(self, question: Question, now_ms: int, about: str = "") -> None:
        """Scheduling is not forgotten over a question about the zone or the quiet hours."""
        before = self.open_question(now_ms)
        if before and before.question is not Question.SCHEDULE:
            before = before.interrupted
        aside = question in (Question.ZONE, Question.QUIET)
        self.asking = Asking(question, now_ms, about, interrupted=before if aside else None)

    def stop_asking(self, question: Question) -> None:
        asking = self.asking
        if asking and asking.question is question:
            self.asking = asking.interrupted
        elif asking and asking.interrupted and asking.interrupted.question is question:
            self.asking = replace(asking, interrupted=None)
