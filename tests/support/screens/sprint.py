"""A sprint on the tabletop, with all that each chat is sent and all that is edited in it."""

from collections import defaultdict
from dataclasses import replace

from engine.game import Refusal
from engine.pacing import Pace
from tests.support.rules.tabletop import Tabletop
from tgbot.screens.game import Typed
from tgbot.screens.message import plain
from tgbot.screens.yesss.sprint import SprintScreens


class Chats(Tabletop):
    """`log` has each chat's plain forms as (verb, slot key, message); `shown` has them as now."""

    def __init__(self, players, *, ready=True):
        self.log, self.shown = defaultdict(list), defaultdict(dict)
        super().__init__(SprintScreens(), players, pace=Pace.LIVE)
        for player in range(1, players + 1) if ready else ():
            self.tap(player, "Ready")

    def take(self, step):
        if not isinstance(super().take(step), Refusal):
            for viewer in (None, *self.state.table.scores):
                self.deliver(viewer)
        return step

    def deliver(self, viewer):
        shown = self.shown[viewer]
        for slot in self.slots(viewer):
            if slot.key != "standing" and shown.get(slot.key) != slot.message:
                verb = "edit" if slot.key in shown else "send"
                self.log[viewer].append((verb, slot.key, slot.message))
                shown[slot.key] = slot.message

    def tap(self, player, label):
        """Press the newest button that has this in its label, and return the toast."""
        for slot in reversed(self.slots(player)):
            buttons = [button for row in slot.message.buttons for button in row]
            for button, action in zip(buttons, self.actions_on(slot), strict=True):
                if label in button.label:
                    step, scene = self.act(player, action), self.scene(player)
                    if isinstance(step, Refusal):
                        return self.screens.refusal(step, scene)
                    return self.screens.toast(action, self.view(player), scene)
        raise AssertionError(f"No button says {label}")

    def type(self, player, text, reply_to=None):
        """Send a text, and return the hint that it gets, if any."""
        scene = self.scene(player)
        reading = self.screens.read(self.view(player), reply_to, Typed(text), scene)
        if isinstance(reading, str):
            return reading
        step = self.act(player, reading.action)
        return self.screens.refusal(step, scene) if isinstance(step, Refusal) else None

    def last(self, viewer):
        """The text at the bottom of a chat."""
        slot = self.newest(viewer)
        form = slot.as_last
        return plain(f"{form.clock}\n{form.text}" if form else slot.message.text)

    def newest(self, viewer):
        return [slot for slot in self.slots(viewer) if slot.key != "standing"][-1]

    def result(self, record=None):
        return plain(self.screens.result(self.view(None), replace(self.scene(None), record=record)))
