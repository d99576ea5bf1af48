"""The card holder: hands come from the front, and unplayed cards go to the back."""

from bisect import bisect_right
from itertools import accumulate
from typing import Final

from msgspec.structs import replace

from engine.yeahnope.state import MAX_PLAYERS, State

HAND: Final = 10
_KEPT_CHARACTERS: Final = 3000


def to_keep(deck: tuple[str, ...], stories: int) -> tuple[str, ...]:
    """As much of a deck as a game stores.

    A group's own cards are whole sentences, so a deck full of them is cut: never to less than a
    fresh hand for each story, with some to spare.
    """
    affordable = bisect_right(list(accumulate(map(len, deck))), _KEPT_CHARACTERS)
    return deck[: max(affordable, HAND * (max(stories, MAX_PLAYERS) + 2))]


def deal(state: State, number: int) -> State:
    """Give a story's storyteller a new hand, of cards that nobody holds or has played."""
    story, size = state.stories[number], len(state.deck)
    taken = {card for other in state.stories for card in (*other.hand, other.card)}
    ahead = range(state.dealt, state.dealt + size)
    places = [place for place in ahead if place % size not in taken][:HAND]
    if len(places) < HAND:
        # With a deck this small, a card seen twice is better than a short hand.
        places = list(ahead[:HAND])
    hand = tuple(place % size for place in places)
    state = replace(state, dealt=places[-1] + 1)
    return state.with_story(replace(story, hand=hand, deal=story.deal + 1))
