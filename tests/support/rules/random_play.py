"""What must hold of every game, checked by playing it at random through its own buttons."""

import re
from operator import methodcaller
from random import Random
from typing import ClassVar

import msgspec
import pytest

from engine.game import Refusal
from engine.pacing import Pace
from engine.table import Presence
from tests.support.rules.leaks import Choice, check_news
from tests.support.rules.tabletop import NAMES, Tabletop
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

    def stretch(self, state):
        """Changes when the play that is under way has ended: a turn, say."""
        return 0

    def holds_back_points(self, state, player):
        """Whether a ruling lets this player's leaving keep points from the others."""
        return False

    def without_purchases(self, state):
        """The same state, less any request that will cost points and may be withdrawn for free."""
        return state

    def reply(self, top, move):
        """What a player does about an owed move: the same whoever else is at the table."""
        return self.actions(top, move.player, move)

    def sit_down(self, seed, dice):
        game = self.screens.game
        top = Tabletop(
            self.screens,
            game.min_players + seed % (game.max_players - game.min_players + 1),
            seed=seed,
            pace=Pace.LIVE if game.timed else dice.choice(list(Pace)),
            choices={key: dice.choice(values) for key, values in game.choices.items()},
        )
        top.names[1] = HOSTILE
        return top

    @pytest.mark.parametrize("seed", range(12))
    def test_random_play_ends_and_keeps_every_promise(self, seed):
        dice, game = Random(seed), self.screens.game
        top = self.sit_down(seed, dice)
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
        for event in (*top.news, *top.events):
            if notice := self.screens.notice(event, top.scene(event.to)):
                check_text(notice.text)

    @pytest.mark.parametrize("seed", range(6))
    def test_leaving_and_returning_gains_nothing_and_changes_no_score_given(self, seed):
        dice, game = Random(seed), self.screens.game
        top, stale = self.sit_down(seed, dice), []
        while not game.outcome(top.state):
            start = top.fork()
            start.state = self.without_purchases(top.state)
            for player in game.table(top.state).here:
                self.check_a_short_absence(start, player)
                if dice.random() < 0.02:
                    self.check_what_follows_an_absence(start, player, dice)
            self.step(top, dice, stale, restless=seed % 2)

    def check_all_news(self, seed):
        """For a game that tells news: none may hang on a secret."""
        dice, game = Random(seed), self.screens.game
        top, stale = self.sit_down(seed, dice), []
        while not game.outcome(top.state):
            before = top.fork()
            top.events, top.news = [], []
            deed = self.step(top, dice, stale, restless=seed % 2)
            for viewer in dict.fromkeys(event.to for event in (*top.news, *top.events)):
                check_news(before, deed, top, viewer, self, dice)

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
        """Returns what was done, to be done again on another table."""
        game, roll = top.game, dice.random()
        table, owed = game.table(top.state), game.owed(top.state)
        if game.stalled(top.state):
            assert not owed
            absent = [player for player in range(1, len(NAMES)) if player not in table.here]
            deed = methodcaller("set_presence", (*table.away, *absent)[0], Presence.HERE)
        elif restless and roll < 0.03:
            player = dice.randint(1, game.max_players)
            options = list(Presence) if player in table.seats else [Presence.HERE]
            deed = methodcaller("set_presence", player, dice.choice(options))
        elif owed and roll < 0.1:
            move = dice.choice(owed)
            top.miss(move)
            assert move not in game.owed(top.state)
            return methodcaller("miss", move)
        elif roll < 0.25 or not table.here:
            assert owed or game.alarms(top.state), "the game waits for nothing"
            deed = methodcaller("wait", dice.choice([500, 2000, 6000]))
        else:
            move = dice.choice(owed) if owed and roll < 0.8 else None
            player = move.player if move else dice.choice(table.here)
            actions = self.actions(top, player, move)
            stale += dice.sample(actions, min(1, len(actions)))
            if not (actions := stale if roll > 0.93 else actions):
                return None
            self.act(top, player, action := dice.choice(actions))
            return Choice(player, action, actions)
        deed(top)
        return deed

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
        game, before = top.game, top.state
        step = top.act(player, action)
        if game.is_private(action) and game.owed(top.state) == game.owed(before):
            for viewer in {None, *game.table(before).scores} - {player}:
                assert top.view(viewer) == top.view(viewer, before), f"{action} is not private"
        if isinstance(step, Refusal):
            check_text(self.screens.refusal(step, top.scene(player)), 200)
        else:
            check_text(self.screens.toast(action, top.view(player), top.scene(player)), 200)

    def check_a_short_absence(self, top, player):
        """Against missing all that is owed: the same seat, and no better beside any rival."""
        game, leaver, silent = top.game, top.fork(), top.fork()
        leaver.set_presence(player, Presence.GONE)
        leaver.set_presence(player, Presence.HERE)
        for move in game.owed(top.state):
            if move.player == player and move in game.owed(silent.state):
                silent.miss(move)
        before, after = game.table(top.state), game.table(leaver.state)
        assert all(after.scores[each] >= score for each, score in before.scores.items())
        assert after.seats == before.seats or game.outcome(leaver.state)
        for twin in (leaver, silent):
            twin.wait(6000)
        left, stayed = game.table(leaver.state).scores, game.table(silent.state).scores
        assert left[player] <= stayed[player]
        if not self.holds_back_points(top.state, player):
            assert all(left[player] - left[p] <= stayed[player] - stayed[p] for p in left)

    def check_what_follows_an_absence(self, top, player, dice):
        """The others play on in the same way, and the leaver returns sooner or later."""
        leaver, silent = top.fork(), top.fork()
        stretch, absent_for = self.stretch(top.state), dice.choice([0, 2, 8, 30])
        leaver.set_presence(player, Presence.GONE)
        self.play_around(leaver, player, stretch, absent_for)
        leaver.set_presence(player, Presence.HERE)
        for twin in (leaver, silent):
            self.play_around(twin, player, stretch, 5000)
        assert score_of(leaver, player) <= score_of(silent, player)

    def play_around(self, top, silent, stretch, steps):
        """The silent player's time runs out only when nothing else is left to happen."""
        game = top.game
        for _ in range(steps):
            owed, alarms = game.owed(top.state), game.alarms(top.state)
            if self.stretch(top.state) != stretch or not (owed or alarms):
                return
            if move := next((move for move in owed if move.player != silent), None):
                actions = self.reply(top, move)
                Random(move.id).shuffle(actions)
                for action in actions:
                    if move in game.owed(top.state):
                        top.act(move.player, action)
                if move in game.owed(top.state):
                    top.miss(move)
            elif alarms:
                top.wait(max(0, min(alarm.at_ms for alarm in alarms) - top.now_ms))
            else:
                top.miss(owed[0])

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
                assert viewer or game.timed or "tg-time" not in slot.message.text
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
            assert top.scene(viewer, other) == top.scene(viewer)
            assert top.hand(viewer, other) == top.hand(viewer)
        return changed


def score_of(top, player):
    """Somebody who took no part has nothing."""
    return (top.game.outcome(top.state) or top.game.table(top.state)).scores.get(player, 0)


def check_text(text, limit=4096):
    assert 0 < len(plain(text).encode("utf-16-le")) // 2 <= limit
    assert "<" not in TAGS.sub("", text) and "<b>Ada_" not in text and "&amp;lt;" not in text
