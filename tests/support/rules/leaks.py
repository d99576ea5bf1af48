"""Makes one step twice, with other secrets, and requires the same news of both."""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.game import Event

TWINS = 4


class NewsLeaks(AssertionError):
    pass


class Gossip(Event, frozen=True, kw_only=True):
    """News that must be caught."""

    secrets: list


@dataclass
class Choice:
    """A player's action, and all that they had to choose from."""

    player: int
    action: object
    offered: list

    def __call__(self, top):
        top.act(self.player, self.action)

    def otherwise(self, dice):
        """Another vote, or the other answer."""
        alike = [each for each in self.offered if type(each) is type(self.action)]
        return Choice(self.player, dice.choice(alike), self.offered)


def check_news(before, deed, after, viewer, game_test, dice):
    """A twin counts if the step leaves the viewer's and the group's views as it really did.

    A reveal makes some secrets known, so all twins but the first keep a random half of them.
    """
    for number in range(TWINS):
        twin = before.fork()
        other = game_test.redraw(before.state, viewer, dice)
        twin.state = _blend(before.state, other, dice) if number else other
        # Another's choice is a secret too, but for what they ask the bot to pass on.
        differs = number % 2 and isinstance(deed, Choice) and deed.player != viewer
        (deed.otherwise(dice) if differs else deed)(twin)
        if all(twin.view(each) == after.view(each) for each in {viewer, None}):
            told, told_twin = (_told(top, viewer, news_only=differs) for top in (after, twin))
            if told != told_twin:
                raise NewsLeaks(f"A secret decides whether {viewer} gets {told} or {told_twin}")


def _told(top, viewer, *, news_only):
    """The events, which are stored with the viewer's chat, and their words, in any order."""
    screens, scene = top.screens, top.scene(viewer)
    events = top.news if news_only else [*top.news, *top.events]
    events = sorted((event for event in events if event.to == viewer), key=repr)
    return [(each, screens.news(each, scene), screens.notice(each, scene)) for each in events]


def _blend(one, other, dice):
    if one == other:
        return one
    if isinstance(one, Struct) and type(one) is type(other):
        parts = {
            name: _blend(getattr(one, name), getattr(other, name), dice)
            for name in one.__struct_fields__
        }
        return replace(one, **parts)
    if (names := _names(one)) and names == _names(other):
        return tuple(_blend(a, b, dice) for a, b in zip(one, other, strict=True))
    return dice.choice([one, other])


def _names(value):
    """For a row of stories or the like, the first field of each, which says which one it is."""
    is_row = isinstance(value, tuple) and all(isinstance(each, Struct) for each in value)
    return is_row and [astuple(each)[0] for each in value]
