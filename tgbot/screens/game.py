"""The interface between a game and its chats. Screens get views, never state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from engine.crowd import Guess
from engine.game import ActionT, Event, Game, PrivateT, PublicT, Refusal
from engine.table import Player
from tgbot.screens.hand import Hand
from tgbot.screens.language import Translator
from tgbot.screens.message import Message, Picture, Rows, Slot
from tgbot.screens.scene import Scene


@dataclass(frozen=True, slots=True)
class LobbyView:
    players: int
    choices: Mapping[str, str]
    first: Player | None


@dataclass(frozen=True, slots=True)
class Typed:
    """What a player sent. With neither text nor voice it was a sticker, a photo or the like."""

    text: str | None = None
    voice: str | None = None  # a file id
    # A reply in the group to a public slot. The bot never answers those with a hint.
    in_group: bool = False


@dataclass(frozen=True, slots=True)
class Opening:
    """A private slot that takes typed text now."""

    slot: str
    label: str  # for the button that sends a text there: about 28 characters


@dataclass(frozen=True, slots=True)
class Reading(Generic[ActionT]):
    action: ActionT
    # It cannot be small talk. It needs no confirming tap while its prompt is the last message.
    sure: bool = False


class Screens(ABC, Generic[ActionT, PublicT, PrivateT]):
    game: Game[Any, ActionT, PublicT, PrivateT]
    # The union of the actions that buttons may carry.
    taps: ClassVar[Any]

    @abstractmethod
    def title(self, t: Translator) -> str: ...

    @abstractmethod
    def blurb(self, t: Translator) -> str:
        """One sentence that makes a stranger want to play, and any advice on age."""

    @abstractmethod
    def rules(self, t: Translator) -> str:
        """Short rules with an example."""

    def move_name(self, kind: str, t: Translator) -> str:
        """A kind of owed move, in a word or two: `a vote`."""
        return t("a move")

    def lobby(self, view: LobbyView, scene: Scene) -> tuple[str | None, Rows]:
        """What this game adds to its lobby: a line or two, and buttons for its choices."""
        return None, ()

    def for_onlookers(self, t: Translator) -> str | None:
        """What somebody who finds the table full can do meanwhile, in one short sentence."""
        return None

    @abstractmethod
    def public_slots(self, view: PublicT, scene: Scene) -> Sequence[Slot]:
        """New slots are sent in this order, after the notices of the same move."""

    @abstractmethod
    def private_slots(self, view: PrivateT, scene: Scene) -> Sequence[Slot]: ...

    def notice(self, event: Event, scene: Scene) -> Message | None:
        """A silent message for the event's audience, whose scene this is."""
        return None

    @property
    def has_hand(self) -> bool:
        return type(self).hand is not Screens.hand

    def hand(self, view: PrivateT, scene: Scene) -> Hand | None:
        """A game that gives a hand gets one live message for each player, and no private slots."""
        return None

    def news(self, event: Event, scene: Scene) -> str | None:
        """An event as a line on its reader's hand. With None, `notice` is asked instead."""
        return None

    def is_outdated(self, event: Event, view: PrivateT) -> bool:
        """Whether its news offers what can no longer be done. A hand then leaves that line out."""
        return False

    def page_after(self, action: ActionT, view: PrivateT) -> str | None:
        """The key of the prompt or page that the hand shows after an action of its player.

        With None it goes on to what is next, and with `hand.UNCHANGED` it is not drawn at all.
        """
        return None

    def picture(self, picture: Picture) -> bytes | None:
        """Draw one of this game's pictures, as a JPEG or PNG. It is called in a thread.

        With None, the picture's items are taken for the seven objects of a Yesss! board.
        """
        return None

    def toast(self, action: ActionT, view: PrivateT, scene: Scene) -> str:
        """Confirm an action, given the view after it, in 200 characters at most."""
        return scene.t("Done.")

    def guess_toast(self, action: ActionT, guess: Guess, view: PublicT, t: Translator) -> str:
        """Confirm an action from the crowd, given the guess after it."""
        return t("Done.")

    @abstractmethod
    def refusal(self, refusal: Refusal, scene: Scene) -> str:
        """Say why, and what to do instead, in 200 characters at most."""

    def openings(self, view: PrivateT, scene: Scene) -> Sequence[Opening]:
        return ()

    def read(
        self, view: PrivateT, slot: str | None, typed: Typed, scene: Scene
    ) -> Reading[ActionT] | str | None:
        """What a message means as an answer to a slot: an action, a hint, or nothing at all.

        The slot is any that the player replied to, or an opening. A game that takes all
        text also gets the rest, with no slot.
        """
        return None

    @abstractmethod
    def result(self, view: PublicT, scene: Scene) -> str:
        """The end: every score, and the best moments. Sent to the group and to each player."""


AnyScreens = Screens[Any, Any, Any]
Catalogue = Mapping[str, AnyScreens]
