"""What the rules alone make of a stored game and one update. No service or store code runs here."""

import re
from dataclasses import dataclass

import msgspec

from engine.game import Refusal
from engine.yesss.competition import actions as competition
from engine.yesss.sprint import actions as sprint
from tgbot.catalogue import catalogue
from tgbot.screens.callbacks import Kind, unpack, unpack_action
from tgbot.screens.yesss.parts import pair_label
from tgbot.service.match.document import Match

SCREENS = catalogue()
# A commit's own time is not stored. It is this close to the latest heartbeat.
SLACK_MS = 5000
LANGUAGES = ("en",)
ASKS_FOR_A_WORD = re.compile(r"(.+)\n.*Reply with one word")


@dataclass(frozen=True)
class Position:
    match: Match
    state: object  # None in a lobby

    @classmethod
    def read(cls, stored):
        match = msgspec.json.decode(stored, type=Match)
        kind = SCREENS[match.game].game.state_type
        return cls(match, msgspec.json.decode(match.state, type=kind) if match.state else None)

    @property
    def game(self):
        return SCREENS[self.match.game].game

    def action_on(self, data):
        """The action on a button, if it is one of this game's."""
        callback = unpack(data or "")
        if callback and (callback.kind, callback.id) == (Kind.MOVE, self.match.id):
            return unpack_action(callback, SCREENS[self.match.game].taps)
        return None

    def asked_in(self, text):
        """The proposition for which a competition's hand asks a word. Its news may name others."""
        asking = ASKS_FOR_A_WORD.search(text)
        for each in self.state.propositions if asking else ():
            if each.pair and pair_label(self.state.board(each.turn), each.pair) in asking[1]:
                return each
        return None


def action_of(update, position, drafts):
    """What the sender meant to do in this game. `drafts` are their words that await a tap."""
    if tap := update.get("callback_query"):
        word = re.fullmatch(rf"t:(.+):{position.match.id}:word\.(\d+)\.(\d+)", tap["data"])
        if word and word[1] in drafts:
            return competition.Say(int(word[2]), int(word[3]), drafts[word[1]].text, LANGUAGES)
        return position.action_on(tap["data"])
    message = update.get("message", {})
    if clue := re.fullmatch(r"(\d)(\d) (\w+)", message.get("text", "")):
        return sprint.Say(clue[3], (int(clue[1]), int(clue[2])), LANGUAGES)
    prompt = message.get("reply_to_message")
    if prompt and (asked := position.asked_in(prompt.get("caption") or prompt["text"])):
        return competition.Say(asked.turn, asked.index, message["text"], LANGUAGES)
    return None


def successors(position, player, action, beat_ms):
    """Each state that can follow: any timers that may be due, in order, and then the action."""
    game, game_ms = position.game, beat_ms - position.match.clock.lag_ms
    for state in _after_timers(position, game_ms + SLACK_MS):
        if action is None:
            yield state
            continue
        for now_ms in (game_ms - SLACK_MS, game_ms + SLACK_MS):
            now_ms = min([now_ms, *(alarm.at_ms - 1 for alarm in game.alarms(state))])
            step = game.apply(state, player, action, now_ms)
            yield state if isinstance(step, Refusal) else step.state


def _after_timers(position, latest_ms):
    match, game, state = position.match, position.game, position.state
    while True:
        yield state
        timers = [(alarm.at_ms, game.ring, alarm) for alarm in game.alarms(state)]
        owed = {move.id: move for move in game.owed(state)}
        timers += [
            (due.deadline_ms - match.clock.lag_ms, game.miss, owed[move_id])
            for move_id, due in match.clock.dues.items()
            if move_id in owed
        ]
        if not timers or (first := min(timers, key=lambda timer: timer[0]))[0] > latest_ms:
            return
        at_ms, fire, timer = first
        state = fire(state, timer, at_ms).state


def gist(state):
    """A state less its times, and less a sprint's closed prompts, which are kept by their time."""

    def timeless(value):
        if isinstance(value, dict):
            return {k: timeless(v) for k, v in value.items() if not k.endswith("_ms")}
        if isinstance(value, list | tuple):
            return [timeless(v) for v in value if not (isinstance(v, dict) and "closed_ms" in v)]
        return "a time" if isinstance(value, int) and value > 10**12 else value

    return timeless(msgspec.to_builtins(state, str_keys=True))
