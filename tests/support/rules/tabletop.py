"""A game and its screens on a bare table: no Redis and no Telegram, only buttons and text."""

from copy import copy

from engine.game import Refusal, Setup, chance
from engine.pacing import Pace
from tgbot.screens.callbacks import Kind, unpack, unpack_action
from tgbot.screens.game import Reading
from tgbot.screens.language import translator
from tgbot.screens.scene import Deadline, Scene

ACTIONS = (Kind.MOVE, Kind.CROWD)
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kim", "Lee"]
START_MS = 1_800_000_000_000


class Tabletop:
    """Players are 1, 2, 3 and so on. The viewer None is the group."""

    def __init__(self, screens, players, *, seed=1, pace=Pace.RELAXED, choices=None, first=None):
        self.screens, self.game, self.pace = screens, screens.game, pace
        self.now_ms, self.language, self.events = START_MS, "en", []
        self.state, self.news = None, []
        self.names = dict(enumerate(NAMES, 1))
        deck = list(self.game.deck(bold=True))
        chance(seed, "deck").shuffle(deck)
        setup = Setup(
            players=tuple(range(1, players + 1)),
            pace=pace,
            choices=choices or {},
            first=first,
            deck=tuple(deck),
            seed=seed,
        )
        self.take(self.game.start(setup, self.now_ms))

    def fork(self):
        twin = copy(self)
        twin.events, twin.news = [], []
        return twin

    def take(self, step):
        if not isinstance(step, Refusal):
            self.news += self.game.news(self.state, step.state) if self.state else ()
            self.state = step.state
            self.events += step.events
        return step

    def act(self, player, action):
        return self.take(self.game.apply(self.state, player, action, self.now_ms))

    def miss(self, move):
        self.take(self.game.miss(self.state, move, self.now_ms))

    def set_presence(self, player, presence):
        self.take(self.game.set_presence(self.state, player, presence, self.now_ms))

    def wait(self, ms):
        """Let time pass, and ring the alarms in it."""
        end_ms = self.now_ms + ms
        while due := [a for a in self.game.alarms(self.state) if a.at_ms <= end_ms]:
            alarm = min(due, key=lambda a: a.at_ms)
            self.now_ms = max(self.now_ms, alarm.at_ms)
            self.take(self.game.ring(self.state, alarm, self.now_ms))
        self.now_ms = end_ms

    def view(self, viewer, state=None):
        state = state or self.state
        if viewer is None:
            return self.game.public_view(state)
        return self.game.private_view(state, viewer)

    def scene(self, viewer, state=None):
        t = translator(self.language)
        all_owed = self.game.owed(state or self.state)
        owed = [move for move in all_owed if viewer in (None, move.player)]
        return Scene(
            t=t,
            match_id="abcd1234",
            reader=viewer,
            title=self.screens.title(t),
            group="Friends",
            group_language=self.language,
            names=self.names,
            pace=self.pace,
            now_ms=self.now_ms,
            bot_link="https://t.me/yesnope_bot",
            deadlines=[Deadline(m.id, m.player, m.kind, START_MS + 86_400_000) for m in owed],
            awaited=sorted({move.player for move in all_owed}),
        )

    def slots(self, viewer, state=None):
        draw = self.screens.public_slots if viewer is None else self.screens.private_slots
        return list(draw(self.view(viewer, state), self.scene(viewer, state)))

    def hand(self, viewer, state=None):
        return viewer and self.screens.hand(self.view(viewer, state), self.scene(viewer, state))

    def actions_on(self, slot):
        taps = [unpack(b.data) for row in slot.message.buttons for b in row if b.data]
        return [unpack_action(tap, self.screens.taps) for tap in taps if tap.kind in ACTIONS]

    def actions_typed(self, player, slot_key, samples):
        view, scene = self.view(player), self.scene(player)
        readings = [self.screens.read(view, slot_key, typed, scene) for typed in samples]
        return [reading.action for reading in readings if isinstance(reading, Reading)]
