"""A position, and what each chat shows of it."""

from engine.yesss.competition.actions import Refused
from tests.support.rules.competition import Position
from tests.support.rules.tabletop import Tabletop
from tgbot.screens.game import Typed
from tgbot.screens.message import plain
from tgbot.screens.yesss.competition import CompetitionScreens
from tgbot.screens.yesss.parts import pair_label

SCREENS = CompetitionScreens()
GROUP = None


class Chats(Position):
    def __init__(self, players=4, **choices):
        super().__init__(players, **choices)
        self.top = Tabletop(SCREENS, players)

    def seen_by(self, viewer):
        return self.top.view(viewer, self.state), self.top.scene(viewer, self.state)

    def slots(self, viewer):
        return {slot.key: slot for slot in self.top.slots(viewer, self.state)}

    def hand(self, player):
        return SCREENS.hand(*self.seen_by(player))

    def lines(self, viewer, key):
        return plain(self.slots(viewer)[key].message.text).splitlines()

    def labels(self, viewer, key):
        return [plain(b.label) for row in self.slots(viewer)[key].message.buttons for b in row]

    def tap(self, player, key, label, *, in_group=False):
        """Tap the button whose label starts so, and give the toast."""
        slot = self.slots(GROUP if in_group else player)[key]
        labels = [plain(b.label) for row in slot.message.buttons for b in row if b.data]
        actions = zip(labels, self.top.actions_on(slot), strict=True)
        action = next(action for text, action in actions if text.startswith(label))
        refused = self.act(player, action)
        view, scene = self.seen_by(player)
        if isinstance(refused, Refused):
            return SCREENS.refusal(refused, scene)
        return plain(SCREENS.toast(action, view, scene))

    def read(self, player, key, text, **how):
        view, scene = self.seen_by(player)
        return SCREENS.read(view, key, Typed(text, **how), scene)

    def label(self, pair):
        return pair_label(self.state.board(self.state.turn.number), pair)
