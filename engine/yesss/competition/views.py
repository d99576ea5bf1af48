"""What the group and each player may know, built field by field."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from engine.table import Player, Table
from engine.yesss.competition.fouls import calls_needed, open_to_foul
from engine.yesss.competition.highlights import highlights_with
from engine.yesss.competition.propositions import owing, why_not_return
from engine.yesss.competition.seats import why_not_ask
from engine.yesss.competition.state import (
    Highlight,
    Menu,
    Proposition,
    Reveal,
    SeatChange,
    SeatResult,
    State,
    Turn,
)
from engine.yesss.pairs import Pair


class Clue(Struct, frozen=True, kw_only=True):
    """The public side of a proposition. It does not change with a vote."""

    turn: int
    index: int
    objects: tuple[str, ...]
    selector: Player
    speaker: Player
    at_random: bool
    returned: bool
    word: str | None
    said: int
    reveal: Reveal | None
    open_to_foul: bool
    foul_calls: int
    foul_calls_needed: int  # 0 until somebody calls


class TurnView(Struct, frozen=True, kw_only=True):
    number: int
    objects: tuple[str, ...]
    leftwards: bool
    players: tuple[Player, ...]
    clues: tuple[Clue, ...]
    moved: tuple[SeatChange, ...]
    closing_scores: Mapping[Player, int]
    over: bool


class PublicView(Struct, frozen=True, kw_only=True):
    table: Table
    turns: int
    turn: TurnView
    previous: TurnView | None
    # Who is waited for, in each unrevealed proposition.
    waiting: tuple[tuple[Player, ...], ...]
    over: bool
    winners: tuple[Player, ...]
    highlights: tuple[Highlight, ...]


class PickView(Struct, frozen=True):
    clue: Clue
    tokens: tuple[Pair, ...]
    pair: Pair | None


class WordView(Struct, frozen=True):
    clue: Clue
    pair: Pair
    may_return: bool


class Pointing(StrEnum):
    """The taps that cannot be told from the vote alone. A plain first tap changes no view."""

    CHANGING = "changing"
    TAKEN_BACK = "taken_back"


class RulerView(Struct, frozen=True):
    clue: Clue
    face_up: tuple[Pair, ...]
    vote: Pair | None
    abstained: bool
    pointing: Pointing | None


class PrivateView(Struct, frozen=True, kw_only=True):
    player: Player
    turn: int
    turns: int
    objects: tuple[str, ...]
    scores: Mapping[Player, int]  # of those who are seated
    leftwards: bool
    # In the order in which pairs pass. It lacks a player who waits for the next turn.
    passing: tuple[Player, ...]
    may_change_seat: bool
    picks: tuple[PickView, ...]
    words: tuple[WordView, ...]
    rulers: tuple[RulerView, ...]
    menu: Menu | None
    neighbours: tuple[Player, ...]  # the other seats, going left
    seat_wish: Player | None
    called: tuple[Clue, ...]
    may_call: tuple[Clue, ...]


def public_view(state: State) -> PublicView:
    return PublicView(
        table=state.table,
        turns=state.turns,
        turn=_turn(state, state.turn),
        previous=_turn(state, state.previous) if state.previous else None,
        waiting=tuple(owing(proposition)[1] for proposition in state.turn.unrevealed),
        over=state.over,
        winners=state.table.winners() if state.over else (),
        highlights=highlights_with(state, state.propositions) if state.over else (),
    )


def private_view(state: State, player: Player) -> PrivateView:
    picks, words, rulers, called, may_call = [], [], [], [], []
    for p in state.propositions:
        clue = _clue(state, p)
        if player == p.sender:
            picks.append(PickView(clue, p.tokens, p.pair))
        if p.pair and (player == p.speaker or (p.returned and player == p.selector)):
            may_return = p.reveal is None and not why_not_return(state, p, player)
            words.append(WordView(clue, p.pair, may_return))
        if player in p.voters:
            rulers.append(_ruler(clue, p, player, state.turn.face_up))
        if player in p.fouls:
            called.append(clue)
        elif clue.open_to_foul and player != p.speaker:
            may_call.append(clue)
    seated = not state.over and player in state.table.seats
    wishes = (change.left_of for change in state.turn.seat_changes if change.player == player)
    return PrivateView(
        player=player,
        turn=state.turn.number,
        turns=state.turns,
        objects=state.board(state.turn.number),
        scores={each: state.table.scores[each] for each in state.table.seats},
        leftwards=state.turn.leftwards,
        passing=state.turn.players,
        may_change_seat=seated and not why_not_ask(state, player),
        picks=tuple(picks),
        words=tuple(words),
        rulers=tuple(rulers),
        menu=state.turn.menus.get(player) if seated else None,
        neighbours=state.table.leftwards(player) if seated else (),
        seat_wish=next(wishes, None),
        called=tuple(called),
        may_call=tuple(may_call),
    )


def _clue(state: State, proposition: Proposition) -> Clue:
    return Clue(
        turn=proposition.turn,
        index=proposition.index,
        objects=state.board(proposition.turn),
        selector=proposition.selector,
        speaker=proposition.speaker,
        at_random=proposition.at_random,
        returned=proposition.returned,
        word=proposition.word,
        said=proposition.said,
        reveal=proposition.reveal,
        open_to_foul=open_to_foul(state, proposition),
        foul_calls=len(proposition.fouls),
        foul_calls_needed=calls_needed(state, proposition) if proposition.fouls else 0,
    )


def _turn(state: State, turn: Turn) -> TurnView:
    return TurnView(
        number=turn.number,
        objects=state.board(turn.number),
        leftwards=turn.leftwards,
        players=turn.players,
        clues=tuple(_clue(state, proposition) for proposition in turn.propositions),
        moved=tuple(c for c in turn.seat_changes if c.result is SeatResult.MOVED),
        closing_scores=turn.closing_scores,
        over=turn.over,
    )


def _ruler(
    clue: Clue, proposition: Proposition, player: Player, face_up: tuple[Pair, ...]
) -> RulerView:
    vote, finger = proposition.votes.get(player), proposition.fingers.get(player)
    pointing = None
    if finger and finger.number is None:
        pointing = Pointing.TAKEN_BACK
    elif finger and vote and finger.number in vote:
        pointing = Pointing.CHANGING
    return RulerView(clue, face_up, vote, player in proposition.abstained, pointing)
