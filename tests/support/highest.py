"""Highest: the smallest whole game, as another package would add it. Copy it to start your own.

Everybody secretly picks a number from 1 to 3. The highest that only one player picked wins.

A package registers a game with an entry point that names its screens:

    [project.entry-points."yesnope.games"]
    highest = "your_package:HighestScreens"
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Action, Game, Outcome, Owed, Refusal, Step
from engine.table import Player, Table
from tgbot.screens.game import Screens
from tgbot.screens.message import Message, Slot, lines

NUMBERS = (1, 2, 3)


class Pick(Action, frozen=True, tag="pick"):
    number: int


class Refused(Refusal):
    PICKED = "You have picked already."
    NO_SUCH_NUMBER = "Pick 1, 2 or 3."


class State(Struct, frozen=True):
    table: Table
    picks: Mapping[Player, int] = {}  # 0 for somebody who missed their move
    stopped: bool = False


class PublicView(Struct, frozen=True):
    outcome: Outcome | None


class PrivateView(Struct, frozen=True):
    move: str | None
    pick: int | None


class Highest(Game):
    key = "highest"
    min_players = 2
    max_players = 5
    state_type = State

    def start(self, setup, now_ms):
        return Step(State(Table.of(setup.players)))

    def table(self, state):
        return state.table

    def apply(self, state, player, action, now_ms):
        if player in state.picks:
            return Refused.PICKED
        if action.number not in NUMBERS:
            return Refused.NO_SUCH_NUMBER
        return Step(replace(state, picks={**state.picks, player: action.number}))

    def owed(self, state):
        waiting = [] if state.stopped else [p for p in state.table.here if p not in state.picks]
        return tuple(Owed(f"pick.{player}", player, "pick") for player in waiting)

    def miss(self, state, move, now_ms):
        return Step(replace(state, picks={**state.picks, move.player: 0}))

    def set_presence(self, state, player, presence, now_ms):
        return Step(replace(state, table=state.table.with_presence(player, presence)))

    def stop(self, state, now_ms):
        return Step(replace(state, stopped=True))

    def outcome(self, state):
        if self.owed(state):
            return None
        picked = list(state.picks.values())
        best = max((number for number in NUMBERS if picked.count(number) == 1), default=None)
        winners = tuple(player for player, number in state.picks.items() if number == best)
        return Outcome(scores={p: int(p in winners) for p in state.table.scores}, winners=winners)

    def public_view(self, state):
        return PublicView(self.outcome(state))

    def private_view(self, state, player):
        move = next((move.id for move in self.owed(state) if move.player == player), None)
        return PrivateView(move, state.picks.get(player))


class HighestScreens(Screens):
    game = Highest()
    taps = Pick

    def title(self, t):
        return "Highest"

    def blurb(self, t):
        return "Pick the highest number that nobody else does."

    def rules(self, t):
        return "Everybody picks 1, 2 or 3 in secret. The highest that only one of you picked wins."

    def public_slots(self, view, scene):
        text = lines(scene.heading(), scene.waiting(self.move_name))
        return [Slot("table", Message(text), anchor=True)]

    def private_slots(self, view, scene):
        if view.move is None:
            text = lines(scene.heading(), f"Your pick: {view.pick or 'none'}")
            return [Slot("pick", Message(text), edit_only=True)]
        text = lines(scene.heading(), "Pick a number.", scene.until(view.move))
        buttons = [[scene.button(str(number), Pick(number)) for number in NUMBERS]]
        return [Slot("pick", Message(text, buttons), move=view.move)]

    def refusal(self, refusal, scene):
        return refusal.value

    def result(self, view, scene):
        winners = view.outcome.winners
        return f"{scene.listing(winners)} wins!" if winners else "Nobody wins."
