"""The competition as a `Game`: each action, missed move and alarm is sent to its rule."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, assert_never

from msgspec.structs import replace

from engine.game import Alarm, Event, Game, Outcome, Owed, Policies, Setup, Step, chance
from engine.pacing import Pace
from engine.table import Player, Presence, Table
from engine.yesss.competition import propositions, views
from engine.yesss.competition.actions import (
    AnyAction,
    ChangeSeat,
    Foul,
    KeepSeat,
    Move,
    OnProposition,
    OpenMenu,
    Pick,
    Point,
    Refused,
    ReturnToSender,
    Say,
    Vote,
    WithdrawCall,
)
from engine.yesss.competition.computer_seat import Rival
from engine.yesss.competition.crowd import Onlookers
from engine.yesss.competition.fouls import call_foul, withdraw_call
from engine.yesss.competition.menus import answer_menu, open_menu
from engine.yesss.competition.news import news
from engine.yesss.competition.scoring import count_votes, cut_short, miss_word
from engine.yesss.competition.seats import ask_for_seat
from engine.yesss.competition.state import Proposition, State, Topic
from engine.yesss.competition.turns import MIN_PLAYERS, deal, play_on, reveal_at_ms
from engine.yesss.competition.views import PrivateView, PublicView
from engine.yesss.objects import object_ids
from engine.yesss.pairs import NUMBERS

TURNS_BY_PLAYERS = {3: 7, 4: 6, 5: 5, 6: 4, 7: 3}
SHORT_TURNS = 2

Play = Pick | Say | ReturnToSender | Point | Vote


def turns_for(players: int, choices: Mapping[str, str]) -> int:
    """A lobby that is still filling is counted as the smallest table."""
    if choices.get("length") == "short":
        return SHORT_TURNS
    return TURNS_BY_PLAYERS[max(players, MIN_PLAYERS)]


class Competition(Game[State, AnyAction, PublicView, PrivateView]):
    key = "yesss"
    min_players = MIN_PLAYERS
    max_players = max(TURNS_BY_PLAYERS)
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"length": ("full", "short")}
    deck_name = "objects"
    state_type = State

    @property
    def policies(self) -> Policies:
        return Policies(tells_news=True)

    def deck(self, bold: bool) -> tuple[str, ...]:
        return object_ids()

    def drawn(self, state: State) -> tuple[str, ...]:
        return state.objects

    def waits(self, players: int, pace: Pace, choices: Mapping[str, str]) -> int:
        # A pick, a word and a vote. Three players, with one voter for a word, are quicker.
        turns = turns_for(players, choices)
        return 3 * turns if players > self.min_players else 5 * turns // 2

    def start(self, setup: Setup, now_ms: int) -> Step[State]:
        table = Table.of(setup.players)
        objects = setup.deck[: turns_for(len(setup.players), setup.choices) * len(NUMBERS)]
        leftwards = chance(setup.seed, "direction").choice((True, False))
        turn = deal(table, setup.seed, 1, leftwards)
        state = State(
            table=table, seed=setup.seed, objects=objects, turn=turn, computers=setup.computers
        )
        return Step(state)

    def table(self, state: State) -> Table:
        return state.table

    def apply(
        self, state: State, player: Player, action: AnyAction, now_ms: int
    ) -> Step[State] | Refused:
        if state.over:
            return Refused.GAME_OVER
        if isinstance(action, Foul | WithdrawCall):
            return _judge(state, player, action)
        after = _act(state, player, action, now_ms)
        return after if isinstance(after, Refused) else play_on(state, after)

    def owed(self, state: State) -> tuple[Owed, ...]:
        return tuple(move for move, _ in _owed(state))

    def miss(self, state: State, move: Owed, now_ms: int) -> Step[State]:
        proposition = next((p for owed, p in _owed(state) if owed.id == move.id), None)
        if proposition is None:
            # An earlier default of the same deadline has settled it.
            return Step(state)
        match Move(move.kind):
            case Move.PICK:
                after = state.with_proposition(propositions.pick_at_random(proposition, state.seed))
            case Move.WORD:
                after = miss_word(state, proposition)
            case Move.VOTE:
                after = state.with_proposition(propositions.abstain(proposition, move.player))
        return play_on(state, after, now_ms)

    def alarms(self, state: State) -> tuple[Alarm, ...]:
        return tuple(
            Alarm(f"reveal.{proposition.turn}.{proposition.index}", at_ms)
            for proposition in state.turn.unrevealed
            if (at_ms := reveal_at_ms(proposition)) is not None
        )

    def ring(self, state: State, alarm: Alarm, now_ms: int) -> Step[State]:
        return play_on(state, state, now_ms)

    def set_presence(
        self, state: State, player: Player, presence: Presence, now_ms: int
    ) -> Step[State]:
        if state.over:
            return Step(state)
        table = state.table.with_presence(player, presence)
        turn = replace(state.turn, players=tuple(p for p in state.turn.players if p in table.seats))
        return play_on(state, replace(state, table=table, turn=turn), now_ms)

    def stalled(self, state: State) -> bool:
        return state.turn.over and not state.over

    def stop(self, state: State, now_ms: int) -> Step[State]:
        for proposition in state.turn.unrevealed:
            votes_are_in = reveal_at_ms(proposition) is not None
            state = (count_votes if votes_are_in else cut_short)(state, proposition)
        return Step(replace(state, turn=replace(state.turn, over=True), over=True))

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        return Outcome(scores=state.table.scores, winners=state.table.winners())

    def computer(self) -> Rival:
        return Rival()

    def crowd(self) -> Onlookers:
        return Onlookers()

    def news(self, before: State, after: State) -> tuple[Event, ...]:
        return news(before, after)

    def is_private(self, action: AnyAction) -> bool:
        return isinstance(action, Point | Vote | OpenMenu | ChangeSeat | KeepSeat)

    def public_view(self, state: State) -> PublicView:
        return views.public_view(state)

    def private_view(self, state: State, player: Player) -> PrivateView:
        return views.private_view(state, player)


def _owed(state: State) -> Iterator[tuple[Owed, Proposition]]:
    for proposition in state.turn.unrevealed:
        move, players = propositions.owing(proposition)
        for player in players:
            move_id = move.id(proposition.turn, proposition.index, player)
            yield Owed(move_id, player, move.value), proposition


def _named(state: State, action: OnProposition) -> Proposition | None:
    named = (p for p in state.propositions if (p.turn, p.index) == (action.turn, action.index))
    return next(named, None)


def _judge(state: State, player: Player, action: Foul | WithdrawCall) -> Step[State] | Refused:
    proposition = _named(state, action)
    if proposition is None:
        return Refused.TURN_OVER
    rule = call_foul if isinstance(action, Foul) else withdraw_call
    judged = rule(answer_menu(state, player, Topic.FOUL), proposition, player)
    if isinstance(judged, Refused):
        return judged
    after = play_on(state, judged.state)
    return Step(after.state, judged.events + after.events)


def _act(
    state: State, player: Player, action: Play | OpenMenu | ChangeSeat | KeepSeat, now_ms: int
) -> State | Refused:
    if action.turn != state.turn.number:
        return Refused.TURN_OVER
    if isinstance(action, OpenMenu):
        return open_menu(state, player, action.topic, now_ms)
    if isinstance(action, ChangeSeat | KeepSeat):
        left_of = action.left_of if isinstance(action, ChangeSeat) else None
        asked = ask_for_seat(state, player, left_of)
        return asked if isinstance(asked, Refused) else answer_menu(asked, player, Topic.SEAT)
    proposition = _named(state, action)
    if proposition is None:
        return Refused.TURN_OVER
    changed = _play(state, proposition, player, action, now_ms)
    return changed if isinstance(changed, Refused) else state.with_proposition(changed)


def _play(
    state: State, proposition: Proposition, player: Player, action: Play, now_ms: int
) -> Proposition | Refused:
    if proposition.reveal:
        return Refused.PAIR_OVER
    match action:
        case Pick():
            return propositions.pick(proposition, player, action.token)
        case Say():
            return propositions.say(state, proposition, player, action)
        case ReturnToSender():
            return propositions.return_to_sender(state, proposition, player)
        case Point():
            return propositions.point(state, proposition, player, action.number, now_ms)
        case Vote():
            return propositions.vote(state, proposition, player, action.pair, now_ms)
        case _:
            assert_never(action)
