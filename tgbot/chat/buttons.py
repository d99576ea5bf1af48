"""Reads a button's bytes, once, into a command of the service or a request of the chat's own.

Buttons outlive releases, so no line here may change what its bytes mean.
"""

from dataclasses import dataclass
from enum import Enum, auto

from engine.pacing import Pace
from engine.table import Player
from tgbot.screens.callbacks import ANYBODY, Callback, Kind, unpack
from tgbot.screens.language import LANGUAGES
from tgbot.service.commands import MatchCommand
from tgbot.service.computers.alone import PlayAlone
from tgbot.service.computers.seats import AddComputer, RemoveComputer
from tgbot.service.erasure import ForgetMe
from tgbot.service.groups.decks import AddCards
from tgbot.service.groups.nights import MakeWeekly, StopNight
from tgbot.service.groups.settings import Configure
from tgbot.service.groups.subscriptions import StopInvitations
from tgbot.service.match import controls, opening, scheduling, seats
from tgbot.service.match.absence import ComeBackEverywhere
from tgbot.service.match.applause import Applaud
from tgbot.service.match.waiting import NextGame
from tgbot.service.owners.groups import AllowGroup, LeaveGroup, LookAtGroup, RefuseGroup
from tgbot.service.people.profile import Question
from tgbot.service.people.settings import SetLanguage, SetQuietHours, SetZone
from tgbot.typed.times import QuietFault, read_quiet
from tgbot.typed.zones import is_zone

# Stands for the match on the button that sends a draft to the open question.
QUESTION = "?"
DECKS = ("friendly", "bold")


@dataclass(frozen=True, slots=True)
class Move:
    """Only the match's game knows which action the callback's arguments are."""

    match_id: str
    owner: Player | None
    callback: Callback


@dataclass(frozen=True, slots=True)
class OpenTap:
    """A move or a guess from the crowd, by who taps."""

    match_id: str
    callback: Callback


@dataclass(frozen=True, slots=True)
class Control:
    command: MatchCommand[object]
    # It stands on a question, which is to be replaced by the answer.
    answers_question: bool = False
    # It cancels the command, which only somebody who could give the command may do.
    cancels: bool = False

    @property
    def match_id(self) -> str:
        return self.command.match_id


@dataclass(frozen=True, slots=True)
class UseHand:
    match_id: str
    # The page to turn to, or the prompt to put behind the others.
    key: str
    postpones: bool


@dataclass(frozen=True, slots=True)
class ShowRules:
    game: str


@dataclass(frozen=True, slots=True)
class Cancel:
    pass


@dataclass(frozen=True, slots=True)
class Ask:
    question: Question


@dataclass(frozen=True, slots=True)
class UseDraft:
    draft_id: str
    # A match or QUESTION. With None the draft is dropped.
    target: str | None
    slot: str


class DeckPage(Enum):
    OVERVIEW = auto()
    LIST = auto()
    EXPORT = auto()
    ASK_TO_CLEAR = auto()
    CLEAR = auto()
    DROP_PREVIEW = auto()
    FINISH = auto()


@dataclass(frozen=True, slots=True)
class UseDeck:
    group_id: str
    page: DeckPage
    # The page's number, the fingerprint of the cards to clear, or the preview to drop.
    argument: str = ""


@dataclass(frozen=True, slots=True)
class ShowGroups:
    page: int


@dataclass(frozen=True, slots=True)
class StopWeekly:
    command: StopNight
    on_lobby: bool  # and not on a message about the game night alone


_Personal = SetZone | SetQuietHours | SetLanguage | ForgetMe | ComeBackEverywhere | StopInvitations
_Owners = ShowGroups | LookAtGroup
Private = UseHand | Ask | UseDraft | UseDeck | AddCards | PlayAlone | _Personal | _Owners
_Opening = opening.OpenLobby | opening.PlayAgain
Shared = Applaud | Move | OpenTap | Control | ShowRules | Cancel | Configure | _Opening
Pressed = Private | Shared | StopWeekly

_DECK_PAGES = {
    "show": DeckPage.OVERVIEW,
    "list": DeckPage.LIST,
    "export": DeckPage.EXPORT,
    "clear": DeckPage.ASK_TO_CLEAR,
    "cleared": DeckPage.CLEAR,
    "drop": DeckPage.DROP_PREVIEW,
    "finish": DeckPage.FINISH,
}
_ABOUT_A_GROUP = {
    "show": LookAtGroup,
    "allow": AllowGroup,
    "refuse": RefuseGroup,
    "leave": LeaveGroup,
}


def read_button(data: str) -> Pressed | None:
    """None for bytes that no release has put on a button."""
    callback = unpack(data)
    if callback is None:
        return None
    id, verb = callback.id, callback.verb
    match callback.kind:
        case Kind.MOVE if verb == ANYBODY or verb.isdecimal():
            return Move(id, None if verb == ANYBODY else int(verb), callback)
        case Kind.CROWD:
            return OpenTap(id, callback)
        case Kind.LOBBY if command := _lobby(callback):
            return Control(command)
        case Kind.CONTROL:
            return _control(callback)
        case Kind.HAND if verb in ("page", "later") and callback.argument:
            return UseHand(id, callback.argument, postpones=verb == "later")
        case Kind.APPLAUSE if callback.argument.isdecimal():
            return Applaud(id, verb, int(callback.argument))
        case Kind.AGAIN:
            return opening.PlayAgain(id, verb)
        case Kind.OPEN:
            return opening.OpenLobby(id, or_join=True)
        case Kind.ALONE:
            return PlayAlone(id)
        case Kind.INVITATIONS if verb == "stop":
            return StopInvitations(id)
        case Kind.NIGHT if verb == "stop":
            return StopWeekly(StopNight(id), on_lobby=bool(callback.arguments))
        case Kind.RULES:
            return ShowRules(id)
        case Kind.DRAFT:
            return UseDraft(id, verb if callback.arguments else None, callback.argument)
        case Kind.PROFILE:
            return _profile(callback)
        case Kind.SETTINGS:
            return read_setting(callback.argument)
        case Kind.DECK:
            return _deck(callback)
        case Kind.OWNER if verb == "list" and callback.argument.isdecimal():
            return ShowGroups(int(callback.argument))
        case Kind.OWNER if verb in _ABOUT_A_GROUP:
            return _ABOUT_A_GROUP[verb](id)
    return None


def read_setting(value: str) -> Configure | None:
    """An anonymous admin types what a button would hold."""
    if value in LANGUAGES:
        return Configure(language=value)
    if value in list(Pace):
        return Configure(pace=Pace(value))
    return Configure(bold=value == "bold") if value in DECKS else None


def read_control(verb: str, match_id: str) -> MatchCommand[object] | None:
    """The verbs that are also commands in a group."""
    commands: dict[str, MatchCommand[object]] = {
        "join": seats.Join(match_id),
        "leave": seats.Leave(match_id),
        "skip": controls.Skip(match_id),
        "pause": controls.Pause(match_id),
        "resume": controls.Resume(match_id),
        "kick": controls.Kick(match_id, None),
        "end": controls.End(match_id),
    }
    return commands.get(verb)


def _lobby(callback: Callback) -> MatchCommand[object] | None:
    id = callback.id
    match callback.verb, callback.arguments:
        case "join" | "leave" as verb, _:
            return read_control(verb, id)
        case "start", _:
            return opening.Start(id)
        case "computer", ():
            return AddComputer(id)
        case "uncomputer", (player,) if player.isdecimal():
            return RemoveComputer(id, int(player))
        case "first", ():
            return opening.ClaimFirstMove(id)
        case "pace", (pace,) if pace in list(Pace):
            return opening.ChoosePace(id, Pace(pace))
        case "set", (key, value):
            return opening.Choose(id, key, value)
        case "schedule", _:
            return scheduling.WeighTimes(id)
        case "at", (seconds,) if seconds.isdecimal():
            return scheduling.Schedule(id, int(seconds) * 1000)
        case "in", (seconds,) if seconds.isdecimal():
            return scheduling.Accept(id, int(seconds) * 1000)
        case "weekly", _:
            return MakeWeekly(id)
        case "next", _:
            return NextGame(id)
        case "untimed", _:
            return scheduling.Unschedule(id)
    return None


def _control(callback: Callback) -> Control | None:
    id, verb = callback.id, callback.verb
    match verb, callback.arguments:
        case "kick" | "kicked", (player,) if player.isdecimal():
            return Control(controls.Kick(id, int(player), confirmed=verb == "kicked"))
        case "ended" | "closed", _:
            return Control(controls.End(id, confirmed=True, only_lobby=verb == "closed"))
        case "quit" | "quitted", _:
            return Control(controls.GiveUp(id, confirmed=verb == "quitted"))
        case "wait", _:
            return Control(controls.WaitForMore(id))
        case "back", _:
            return Control(seats.ComeBack(id))
        case "unkick", _:
            return Control(controls.Kick(id, None), cancels=True)
        case "unend", _:
            return Control(controls.End(id), cancels=True)
        case "unquit", _:
            return Control(controls.GiveUp(id), cancels=True)
    command = read_control(verb, id)
    return Control(command, answers_question=verb in ("join", "leave")) if command else None


def _profile(callback: Callback) -> Pressed | None:
    match callback.verb, callback.argument:
        case "cancel", _:
            return Cancel()
        case "back", _:
            return ComeBackEverywhere()
        case "forget", _:
            return ForgetMe()
        case "zone", zone if is_zone(zone):
            return SetZone(zone)
        case "quiet", hours if not isinstance(quiet := read_quiet(hours), QuietFault):
            return SetQuietHours(*quiet)
        case "ask", "zone" | "quiet" as question:
            return Ask(Question(question))
        case "set", language if language in LANGUAGES:
            return SetLanguage(language)
    return None


def _deck(callback: Callback) -> UseDeck | AddCards | None:
    match callback.verb, callback.arguments:
        case "add", (preview_id,):
            return AddCards(callback.id, preview_id)
        case "add", (preview_id, start) if start.isdecimal():
            return AddCards(callback.id, preview_id, int(start))
        case "list", (page,) if not page.isdecimal():
            return None
        case verb, _ if verb in _DECK_PAGES:
            return UseDeck(callback.id, _DECK_PAGES[verb], callback.argument)
    return None
