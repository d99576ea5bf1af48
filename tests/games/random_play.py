"""What must hold of every game, checked by playing it at random through its own buttons."""

import re
from random import Random
from typing import ClassVar

import msgspec
import pytest

from engine.game import Refusal
from engine.pacing import Pace
from engine.table import Presence
from tests.games.tabletop import NAMES, Tabletop
from tgbot.screens.game import Typed
from tgbot.screens.message import plain

HOSTILE = "&lt;b&gt;Ada_&amp;*["
TAGS = re.compile(r"</?(b|i|u|s|a|code|blockquote|tg-time|tg-spoiler)( [^<>]*)?>")


class RandomPlay:
    """A game inherits this in a class named Test…, and supplies `screens`, `typed` and `redraw`."""

    screens = None
    typed: ClassVar[list[Typed]] = []

    def redraw(self, state, viewer, dice):
        """The same state, with all that the viewer (None: the group) may not know drawn anew."""
        raise NotImplementedError

    @pytest.mark.parametrize("seed", range(12))
    def test_random_play_ends_and_keeps_every_promise(self, seed):
        dice, game = Random(seed), self.screens.game
        top = Tabletop(
            self.screens,
            game.min_players + seed % (game.max_players - game.min_players + 1),
            seed=seed,
            pace=Pace.LIVE if game.timed else dice.choice(list(Pace)),
            choices={key: dice.choice(values) for key, values in game.choices.items()},
        )
        top.names[1] = HOSTILE
        stale, redrawn = [], 0
        for count in range(5000):
            if count % 5 == 0 or game.outcome(top.state):
                self.check_json(top)
                self.check_prompts(top)
                redrawn += self.check_secrets(top, dice)
            if game.outcome(top.state):
                break
            self.step(top, dice, stale, restless=seed % 2)
        assert game.outcome(top.state), "the game never ended"
        assert not game.owed(top.state) and not game.alarms(top.state)
        assert redrawn or game.outcome(top.state).called_off, "redraw never changed anything"
        check_text(self.screens.result(top.view(None), top.scene(None)))
        for event in top.events:
            if notice := self.screens.notice(event, top.scene(event.to)):
                check_text(notice.text)

    def test_a_game_in_which_nobody_moves_ends_or_stalls(self):
        game = self.screens.game
        top = Tabletop(self.screens, game.min_players)
        for _ in range(1000):
            if owed := game.owed(top.state):
                top.miss(owed[0])
            top.wait(10_000)
        assert game.outcome(top.state) or game.stalled(top.state)

    def test_a_stopped_game_is_over(self):
        game = self.screens.game
        top = Tabletop(self.screens, game.max_players)
        top.take(game.stop(top.state, top.now_ms))
        assert game.outcome(top.state) and not game.owed(top.state) and not game.alarms(top.state)

    def step(self, top, dice, stale, restless):
        game, roll = top.game, dice.random()
        table, owed = game.table(top.state), game.owed(top.state)
        if game.stalled(top.state):
            assert not owed
            absent = [player for player in range(1, len(NAMES)) if player not in table.here]
            top.set_presence(table.away[0] if table.away else absent[0], Presence.HERE)
        elif restless and roll < 0.03:
            player = dice.randint(1, game.max_players)
            options = list(Presence) if player in table.seats else [Presence.HERE]
            top.set_presence(player, dice.choice(options))
        elif owed and roll < 0.1:
            move = dice.choice(owed)
            top.miss(move)
            assert move not in game.owed(top.state)
        elif roll < 0.25 or not table.here:
            assert owed or game.alarms(top.state), "the game waits for nothing"
            top.wait(dice.choice([500, 2000, 6000]))
        else:
            move = dice.choice(owed) if owed and roll < 0.8 else None
            player = move.player if move else dice.choice(table.here)
            actions = self.actions(top, player, move)
            stale += dice.sample(actions, min(1, len(actions)))
            if actions := stale if roll > 0.93 else actions:
                self.act(top, player, dice.choice(actions))

    def actions(self, top, player, move):
        slots = [slot for slot in top.slots(player) if move is None or slot.move == move.id]
        keys = [slot.key for slot in slots]
        if move is None:
            slots += top.slots(None)
            keys = [o.slot for o in self.screens.openings(top.view(player), top.scene(player))]
            keys += [None] * top.game.timed
        tapped = [action for slot in slots for action in top.actions_on(slot)]
        assert None not in tapped, "a button carries an action that is not in `taps`"
        return tapped + [a for key in keys for a in top.actions_typed(player, key, self.typed)]

    def act(self, top, player, action):
        step = top.act(player, action)
        if isinstance(step, Refusal):
            check_text(self.screens.refusal(step, top.scene(player)), 200)
        else:
            check_text(self.screens.toast(action, top.view(player), top.scene(player)), 200)

    def check_json(self, top):
        stored = msgspec.json.encode(top.state)
        assert msgspec.json.decode(stored, type=top.game.state_type) == top.state

    def check_prompts(self, top):
        game, owed = top.game, top.game.owed(top.state)
        table = game.table(top.state)
        assert len({move.id for move in owed}) == len(owed)
        for viewer in (None, *table.scores):
            slots = top.slots(viewer)
            assert len({slot.key for slot in slots}) == len(slots)
            for slot in slots:
                assert re.fullmatch(r"[\w.-]{1,24}", slot.key, re.ASCII)
                check_text(slot.message.text, 1024 if slot.message.picture else 4096)
            prompted = sorted(slot.move for slot in slots if slot.move and not slot.edit_only)
            assert prompted == sorted(move.id for move in owed if move.player == viewer)
        for move in owed:
            assert move.player in table.here
            tries = self.actions(top, move.player, move)
            steps = (game.apply(top.state, move.player, action, top.now_ms) for action in tries)
            assert any(not isinstance(step, Refusal) for step in steps), f"{move} cannot be made"

    def check_secrets(self, top, dice):
        changed = 0
        for viewer in (None, *top.game.table(top.state).scores):
            other = self.redraw(top.state, viewer, dice)
            changed += other != top.state
            assert top.view(viewer, other) == top.view(viewer)
            assert top.scene(viewer, other).deadlines == top.scene(viewer).deadlines
        return changed


def check_text(text, limit=4096):
    assert 0 < len(plain(text).encode("utf-16-le")) // 2 <= limit
    assert "<" not in TAGS.sub("", text) and "<b>Ada_" not in text and "&amp;lt;" not in text
