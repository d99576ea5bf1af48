"""A competition in which pairs first go to the left, with its moves named by who makes them."""

from msgspec.structs import replace

from engine.game import Refusal, Setup
from engine.pacing import Pace
from engine.table import Presence
from engine.yesss.competition import Competition
from engine.yesss.competition.actions import Foul, Pick, Point, ReturnToSender, Say, Vote
from engine.yesss.competition.turns import UNDO_MS, deal
from engine.yesss.objects import object_ids
from engine.yesss.pairs import ALL_PAIRS

ADA, BEN, CLEO, DEV, EVE = 1, 2, 3, 4, 5
GAME = Competition()


def start(players, seed=1, **choices):
    setup = Setup(
        players=tuple(range(1, players + 1)),
        pace=Pace.RELAXED,
        choices=choices,
        first=None,
        deck=object_ids(),
        seed=seed,
    )
    return GAME.start(setup, 0).state


class Position:
    """A proposition is named by its sender: `ADA` is the pair that Ada picks for Ben."""

    def __init__(self, players=4, **choices):
        state = start(players, **choices)
        self.state = replace(state, turn=deal(state.table, state.seed, 1, leftwards=True))
        self.now_ms, self.events = 1_000_000, []

    @property
    def scores(self):
        """Of those who have any."""
        return {player: score for player, score in self.state.table.scores.items() if score}

    def of(self, sender, turn=None):
        turn = turn or self.state.turn.number
        return next(p for p in self.state.propositions if (p.turn, p.sender) == (turn, sender))

    def owes(self, player):
        return [move.kind for move in GAME.owed(self.state) if move.player == player]

    def take(self, step):
        """The refusal, or None."""
        if isinstance(step, Refusal):
            return step
        self.state = step.state
        self.events += step.events
        return None

    def act(self, player, action):
        return self.take(GAME.apply(self.state, player, action, self.now_ms))

    def on(self, sender, player, kind, *arguments, turn=None):
        proposition = self.of(sender, turn)
        return self.act(player, kind(proposition.turn, proposition.index, *arguments))

    def pick(self, sender, token=0):
        return self.on(sender, sender, Pick, token)

    def say(self, sender, word="orchestra", languages=("en",)):
        return self.on(sender, self.of(sender).speaker, Say, word, languages)

    def send_back(self, sender):
        return self.on(sender, self.of(sender).speaker, ReturnToSender)

    def speak(self, sender, word="orchestra"):
        assert not self.pick(sender) and not self.say(sender, word)
        return self

    def vote(self, sender, voter, pair):
        return self.on(sender, voter, Vote, pair)

    def point(self, sender, voter, number):
        return self.on(sender, voter, Point, number)

    def foul(self, sender, *callers, turn=None):
        return [self.on(sender, caller, Foul, turn=turn) for caller in callers][-1]

    def wrong(self):
        """A pair that is nobody's."""
        dealt = {pair for p in self.state.turn.propositions for pair in (p.pair, *p.tokens)}
        return next(pair for pair in ALL_PAIRS if pair not in dealt)

    def votes(self, sender, right=(), wrong=()):
        """Vote, and wait for the reveal."""
        for voter in right:
            assert not self.vote(sender, voter, self.of(sender).pair)
        for voter in wrong:
            assert not self.vote(sender, voter, self.wrong())
        return self.wait(UNDO_MS)

    def wait(self, ms):
        self.now_ms += ms
        while due := [alarm for alarm in GAME.alarms(self.state) if alarm.at_ms <= self.now_ms]:
            self.take(GAME.ring(self.state, due[0], self.now_ms))
        return self

    def miss(self, player, kind):
        move = next(m for m in GAME.owed(self.state) if (m.player, m.kind) == (player, kind))
        self.take(GAME.miss(self.state, move, self.now_ms))
        return self

    def finish_turn(self):
        """Everybody misses whatever is left of this turn."""
        number = self.state.turn.number
        self.wait(UNDO_MS)
        while self.state.turn.number == number and (owed := GAME.owed(self.state)):
            self.miss(owed[0].player, owed[0].kind)
        return self

    def goes(self, player, presence=Presence.GONE):
        self.take(GAME.set_presence(self.state, player, presence, self.now_ms))
        return self

    def joins(self, player):
        return self.goes(player, Presence.HERE)

    def stop(self):
        self.take(GAME.stop(self.state, self.now_ms))
        return self
