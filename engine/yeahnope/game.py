"""YeahNOPE behind the interface that every game implements."""

from collections.abc import Mapping
from typing import ClassVar, Final

from msgspec.structs import replace

from engine.game import Alarm, Event, Game, Outcome, Owed, Policies, Refusal, Setup, Step, chance
from engine.pacing import Pace
from engine.table import Player, Presence, Table
from engine.yeahnope import guesser, rounds, storyteller, tiebreak, views
from engine.yeahnope import story as stories
from engine.yeahnope.actions import (
    AnswerAhead,
    DrawAgain,
    GuesserMove,
    Mark,
    Move,
    Refused,
    Skip,
    Tell,
    Vote,
)
from engine.yeahnope.cards import card_ids
from engine.yeahnope.deck import to_keep
from engine.yeahnope.news import Missed, news
from engine.yeahnope.state import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    TILES,
    Ending,
    Kind,
    Phase,
    State,
    Telling,
)
from engine.yeahnope.views import PrivateView, PublicView

ROUNDS: Final = "rounds"
ORDER: Final = "order"
SIDE_BY_SIDE: Final = "together"
ONE_AT_A_TIME: Final = "single"


def round_count(players: int, choices: Mapping[str, str]) -> int:
    return int(choices.get(ROUNDS, 1 if players >= 7 else 2))


def side_by_side(pace: Pace, choices: Mapping[str, str]) -> bool:
    return pace is not Pace.LIVE and choices.get(ORDER) != ONE_AT_A_TIME


class YeahNope(Game[State, Move, PublicView, PrivateView]):
    key = "yeahnope"
    min_players = MIN_PLAYERS
    max_players = MAX_PLAYERS
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {
        ROUNDS: ("1", "2", "3"),
        ORDER: (SIDE_BY_SIDE, ONE_AT_A_TIME),
    }
    deck_name = "cards"
    takes_own_cards = True
    state_type = State

    @property
    def policies(self) -> Policies:
        return Policies(tells_news=True)

    def deck(self, bold: bool) -> tuple[str, ...]:
        return card_ids(bold)

    def drawn(self, state: State) -> tuple[str, ...]:
        return state.deck[: state.dealt]

    def waits(self, players: int, pace: Pace, choices: Mapping[str, str]) -> int:
        # Fitted to the time zone simulation: with more guessers, one is more often asleep.
        if side_by_side(pace, choices):
            each_round = players + 1
        else:
            each_round = players * (2 if pace is Pace.LIVE else min(players, 4))
        return round_count(players, choices) * each_round

    def start(self, setup: Setup, now_ms: int) -> Step[State]:
        players, first = setup.players, setup.first
        if first is None or first not in players:
            first = chance(setup.seed, "first").choice(players)
        count = round_count(len(players), setup.choices)
        state = State(
            table=Table.of(players),
            rounds=count,
            side_by_side=side_by_side(setup.pace, setup.choices),
            first=first,
            deck=to_keep(setup.deck, count * len(players)),
            faces=chance(setup.seed, "faces").getrandbits(TILES),
        )
        return Step(rounds.advance(state, now_ms))

    def table(self, state: State) -> Table:
        return state.table

    def apply(
        self, state: State, player: Player, action: Move, now_ms: int
    ) -> Step[State] | Refusal:
        step = _play(state, player, action)
        if isinstance(step, Refused):
            return step
        return Step(rounds.advance(step.state, now_ms), step.events)

    def owed(self, state: State) -> tuple[Owed, ...]:
        in_stories = (move for story in state.open_stories for move in stories.owed(story))
        return (*in_stories, *tiebreak.owed(state))

    def miss(self, state: State, move: Owed, now_ms: int) -> Step[State]:
        if move in tiebreak.owed(state):
            state = tiebreak.drop(state, move.player)
        for story in state.open_stories:
            if stories.owed_by(story, move.player) == move:
                state = state.with_story(stories.drop(story, move.player))
        # The state does not tell these from a Pass, a Skip or a vote, so `news` cannot.
        unseen = move.kind in (Kind.ANSWER, Kind.STORY, Kind.VOTE)
        events = (Missed(to=move.player, kind=Kind(move.kind)),) if unseen else ()
        return Step(rounds.advance(state, now_ms), events)

    def alarms(self, state: State) -> tuple[Alarm, ...]:
        return tuple(
            Alarm(f"reveal.{story.number}.{story.step}", story.reveal_at_ms)
            for story in state.stories
            if story.reveal_at_ms is not None
        )

    def ring(self, state: State, alarm: Alarm, now_ms: int) -> Step[State]:
        if alarm in self.alarms(state):
            story = state.stories[int(alarm.id.split(".")[1])]
            state = state.with_story(stories.reveal(story))
        return Step(rounds.advance(state, now_ms))

    def set_presence(
        self, state: State, player: Player, presence: Presence, now_ms: int
    ) -> Step[State]:
        if presence is Presence.GONE:
            for story in state.open_stories:
                # A guesser's chip stays in until their next move is due, as a silent one's does.
                if player == story.storyteller or story.card is None:
                    state = state.with_story(stories.drop(story, player))
        state = replace(state, table=state.table.with_presence(player, presence))
        return Step(rounds.advance(state, now_ms))

    def stalled(self, state: State) -> bool:
        return rounds.stalled(state)

    def stop(self, state: State, now_ms: int) -> Step[State]:
        if state.winners is not None:
            return Step(state)
        for story in state.open_stories:
            state = state.with_story(stories.end(story, Ending.STOPPED))
        return Step(tiebreak.finish(state))

    def outcome(self, state: State) -> Outcome | None:
        if state.winners is None:
            return None
        return Outcome(scores=state.table.scores, winners=state.winners)

    def lingers(self, state: State) -> bool:
        return state.winners is not None and any(
            story.telling is Telling.ASKED and story.storyteller in state.table.seats
            for story in state.stories
        )

    def news(self, before: State, after: State) -> tuple[Event, ...]:
        return news(before, after)

    def performances(self, state: State) -> Mapping[str, Player]:
        return {str(s.number): s.storyteller for s in state.stories if s.telling is Telling.TOLD}

    def is_private(self, action: Move) -> bool:
        return isinstance(action, DrawAgain | AnswerAhead | Mark)

    def public_view(self, state: State) -> PublicView:
        return views.public_view(state)

    def private_view(self, state: State, player: Player) -> PrivateView:
        return views.private_view(state, player)


def _play(state: State, player: Player, action: Move) -> Step[State] | Refused:
    if isinstance(action, Vote):
        after = tiebreak.vote(state, player, action.storyteller)
        return after if isinstance(after, Refused) else Step(after)
    if action.story not in range(len(state.stories)):
        return Refused.UNKNOWN
    story = state.stories[action.story]
    if story.phase is Phase.ENDED and not isinstance(action, Tell | Skip):
        return Refused.STORY_OVER
    if isinstance(action, GuesserMove):
        played = guesser.play(story, player, action)
        return played if isinstance(played, Refused) else Step(state.with_story(played))
    if player != story.storyteller:
        return Refused.NOT_STORYTELLER
    if isinstance(action, Tell | Skip):
        return storyteller.tell(state, story, action)
    after = storyteller.play(state, story, action)
    return after if isinstance(after, Refused) else Step(after)
