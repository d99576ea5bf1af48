"""A sprint with no screens. Players are 1, 2, 3 and so on, and time starts at nought."""

from engine.game import Refusal, Setup
from engine.pacing import Pace
from engine.yesss.sprint import Sprint
from engine.yesss.sprint.actions import Answer, Ready, Say

GAME = Sprint()


class Team:
    def __init__(self, players, *, ready=None):
        self.now_ms, self.events = 0, []
        seats = tuple(range(1, players + 1))
        setup = Setup(
            players=seats, pace=Pace.LIVE, choices={}, first=None, deck=GAME.deck(False), seed=1
        )
        self.state = GAME.start(setup, 0).state
        for player in seats if ready is None else ready:
            self.act(player, Ready())

    def take(self, step):
        """The refusal, if there was one."""
        if isinstance(step, Refusal):
            return step
        self.state = step.state
        self.events += step.events
        return None

    def act(self, player, action):
        return self.take(GAME.apply(self.state, player, action, self.now_ms))

    def say(self, player, word, pair=None):
        return self.act(player, Say(word, pair and divmod(pair, 10), ("en",)))

    def answer(self, player, pair, clue=None):
        return self.act(player, Answer(clue, divmod(pair, 10)))

    def set_presence(self, player, presence):
        self.take(GAME.set_presence(self.state, player, presence, self.now_ms))

    def wake_at(self, now_ms):
        """Ring all that is due, as a worker does that comes at this time."""
        self.now_ms = now_ms
        while due := [alarm for alarm in GAME.alarms(self.state) if alarm.at_ms <= now_ms]:
            self.take(GAME.ring(self.state, due[0], now_ms))

    def ruler(self, player):
        """The word that a player is asked to answer."""
        ruler = self.state.hands[player].ruler
        return ruler and self.state.clues[ruler.clue].word

    @property
    def fates(self):
        return [clue.fate for clue in self.state.clues]

    @property
    def outcome(self):
        return GAME.outcome(self.state)
