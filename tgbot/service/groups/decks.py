"""A group's own cards. An admin previews some, and then adds them."""

from collections.abc import Sequence
from dataclasses import dataclass

from tgbot.service.commands import Command
from tgbot.service.groups.group import Deck, Group
from tgbot.service.groups.settings import require_admin
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session
from tgbot.typed.card_lists import MOST_CARDS

PREVIEWS_KEPT = 10
MOST_PREVIEWED_CARDS = 3 * MOST_CARDS


@dataclass(frozen=True)
class BeginEditing(Command[None]):
    """Asked in the group. The cards are then edited in private."""

    async def run(self, session: Session) -> None:
        group = await require_admin(session)
        if session.asker.person is None:
            raise Refused(Why.DECK_NEEDS_NAME)
        (await session.profile()).editing = group.id


@dataclass(frozen=True)
class OpenDeck(Command[tuple[Group, Deck]]):
    """Being an admin is checked each time, since it can end."""

    group_id: str | None

    async def run(self, session: Session) -> tuple[Group, Deck]:
        group = await session.unit.get(Group, self.group_id) if self.group_id else None
        if group is None or not session.is_admin(group.chat_id):
            raise Refused(Why.DECK_IN_GROUP)
        deck = await session.unit.get(Deck, group.id)
        if deck is None:
            session.unit.add(deck := Deck(id=group.id))
        return group, deck


@dataclass(frozen=True, slots=True)
class Previewed:
    new: int  # the cards that the deck does not have yet
    total: int  # the deck's size with them
    # False if there is nothing to add, or no room for it.
    kept: bool


@dataclass(frozen=True)
class PreviewCards(Command[Previewed]):
    group_id: str
    preview_id: str
    # Lines that stood above the cards, and that the admin may choose to add as well.
    titles: Sequence[str]
    cards: Sequence[str]

    async def run(self, session: Session) -> Previewed:
        _, deck = await OpenDeck(self.group_id).run(session)
        deck.previews.pop(self.preview_id, None)
        new = len(deck.lacks(self.cards))
        total = len(deck.cards) + new
        if not (new or deck.lacks(self.titles)) or total > MOST_CARDS:
            return Previewed(new, total, kept=False)
        kept = deck.previews
        kept[self.preview_id] = [*self.titles, *self.cards]
        while len(kept) > PREVIEWS_KEPT or sum(map(len, kept.values())) > MOST_PREVIEWED_CARDS:
            deck.forget(next(iter(kept)))
        return Previewed(new, total, kept=True)


@dataclass(frozen=True)
class AddCards(Command[int]):
    """Those of a preview, from `start` on. Its outcome: how many were new."""

    group_id: str
    preview_id: str
    start: int = 0

    async def run(self, session: Session) -> int:
        _, deck = await OpenDeck(self.group_id).run(session)
        if self.preview_id not in deck.previews:
            raise Refused(Why.STALE_BUTTON)
        new = deck.lacks(deck.previews[self.preview_id][self.start :])
        if (total := len(deck.cards) + len(new)) > MOST_CARDS:
            raise Refused(Why.DECK_FULL, count=total, limit=MOST_CARDS)
        deck.cards += new
        deck.forget(self.preview_id)
        return len(new)


@dataclass(frozen=True)
class RemoveCards(Command[dict[int, str]]):
    """By their numbers, from 1. Its outcome: the cards that went."""

    group_id: str
    numbers: frozenset[int]

    async def run(self, session: Session) -> dict[int, str]:
        _, deck = await OpenDeck(self.group_id).run(session)
        numbered = dict(enumerate(deck.cards, 1))
        if not self.numbers or not self.numbers <= numbered.keys():
            raise Refused(Why.NO_SUCH_CARD)
        removed = {number: numbered.pop(number) for number in sorted(self.numbers)}
        deck.cards = list(numbered.values())
        return removed
