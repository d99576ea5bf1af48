"""What the group and each player may know, built field by field."""

from collections.abc import Mapping

from msgspec import Struct

from engine.table import Player, Table
from engine.yeahnope import tiebreak
from engine.yeahnope.rounds import stalled
from engine.yeahnope.state import TILES, Ending, Phase, State, Story, Telling
from engine.yeahnope.story import owed_by, undecided
from engine.yeahnope.storyteller import open_tiles


class Layout(Struct, frozen=True):
    """What lies on the table in a story."""

    number: int
    storyteller: Player
    card: str
    faces: int
    yeahs: tuple[int, ...]
    tile: int | None  # chosen, and not answered with YEAH

    def side(self, tile: int) -> int:
        return self.faces >> tile & 1


class Finale(Struct, frozen=True):
    ending: Ending
    inside: tuple[Player, ...]
    points: Mapping[Player, int]


class StoryView(Struct, frozen=True, kw_only=True):
    layout: Layout
    phase: Phase
    inside: tuple[Player, ...]
    undecided: tuple[Player, ...]
    picks: Mapping[Player, int]
    points: Mapping[Player, int]
    sealed: bool
    answered_ahead: bool
    finale: Finale | None
    round: int


class TieView(Struct, frozen=True):
    tied: tuple[Player, ...]
    voting: bool


class PublicView(Struct, frozen=True, kw_only=True):
    table: Table
    round: int
    rounds: int
    last_round: Mapping[Player, int]
    side_by_side: bool
    choosing: tuple[Player, ...]  # storytellers who have yet to play a card
    skipped: tuple[Player, ...]
    queue: tuple[Player, ...]
    stalled: bool
    stories: tuple[StoryView, ...]
    tie: TieView | None
    winners: tuple[Player, ...] | None


class Hand(Struct, frozen=True):
    story: int
    deal: int
    cards: tuple[str, ...]  # none once the chance has gone
    move: str | None


class Sheet(Struct, frozen=True):
    """The open tiles on which a storyteller answers ahead."""

    opened_at_step: int
    opened_mid_step: bool
    tiles: tuple[int, ...]
    marks: tuple[int, ...]
    sealed: bool


class StorytellerView(Struct, frozen=True, kw_only=True):
    layout: Layout
    move: str | None
    answer: bool | None
    sheet: Sheet | None
    finale: Finale | None
    telling: Telling
    may_add: bool  # to a story that is told


class GuesserView(Struct, frozen=True, kw_only=True):
    layout: Layout
    phase: Phase
    step: int  # the last that this guesser played
    move: str | None
    pick: int | None
    picks: Mapping[Player, int]
    outvoted_at_step: int | None
    leaving: bool
    out: bool
    finale: Finale | None


class LastWord(Struct, frozen=True):
    """A tied player's chance to tell what is still untold."""

    move: str | None
    untold: tuple[Layout, ...]


class Ballot(Struct, frozen=True):
    move: str | None
    cards: Mapping[Player, tuple[str, ...]]  # of those who can be voted for; none once closed
    vote: Player | None


class PrivateView(Struct, frozen=True, kw_only=True):
    hands: tuple[Hand, ...]
    telling: tuple[StorytellerView, ...]
    guessing: tuple[GuesserView, ...]
    last_word: LastWord | None
    ballot: Ballot | None
    round: int
    rounds: int
    scores: Mapping[Player, int]  # of those who are seated


def public_view(state: State) -> PublicView:
    this_round = [story for story in state.stories if story.round == state.round]
    oldest = 0 if state.winners is not None else _oldest_round_shown(state)
    return PublicView(
        table=state.table,
        round=state.round,
        rounds=state.rounds,
        last_round=state.last_round,
        side_by_side=state.side_by_side,
        choosing=tuple(s.storyteller for s in this_round if s.phase is Phase.CARD),
        skipped=tuple(s.storyteller for s in this_round if s.ending is Ending.NO_CARD),
        queue=tuple(player for player in state.queue if player in state.table.here),
        stalled=stalled(state),
        stories=tuple(
            _story_view(state, story)
            for story in state.stories
            # An older story stays in view until it is told, because a reply to it can tell it.
            if story.card is not None and (story.round >= oldest or story.telling is Telling.ASKED)
        ),
        tie=TieView(state.tiebreak.tied, state.tiebreak.voting) if state.tiebreak else None,
        winners=state.winners,
    )


def private_view(state: State, player: Player) -> PrivateView:
    oldest = _oldest_round_shown(state)
    own = [story for story in state.stories if story.storyteller == player]
    return PrivateView(
        hands=tuple(_hand(state, story) for story in own if story.card is None),
        telling=tuple(_storyteller_view(state, story) for story in own if story.card is not None),
        guessing=tuple(
            _guesser_view(state, story, player)
            for story in state.stories
            if story.round >= oldest
            and story.card is not None
            and player != story.storyteller
            and (player in story.inside or player in story.points)
        ),
        last_word=_last_word(state, player),
        ballot=_ballot(state, player),
        round=state.round,
        rounds=state.rounds,
        scores={each: state.table.scores[each] for each in state.table.seats},
    )


def _oldest_round_shown(state: State) -> int:
    """A round stays in view until the next has a card, so that its last reveal is seen."""
    begun = any(story.round == state.round and story.card is not None for story in state.stories)
    return state.round if begun else state.round - 1


def _layout(state: State, story: Story) -> Layout:
    assert story.card is not None
    card = state.deck[story.card]
    return Layout(story.number, story.storyteller, card, story.faces, story.yeahs, story.tile)


def _finale(story: Story) -> Finale | None:
    return Finale(story.ending, story.inside, story.points) if story.ending else None


def _move(story: Story, player: Player) -> str | None:
    move = owed_by(story, player)
    return move.id if move else None


def _story_view(state: State, story: Story) -> StoryView:
    return StoryView(
        layout=_layout(state, story),
        phase=story.phase,
        inside=story.inside,
        undecided=undecided(story),
        picks=story.picks,
        points=story.points,
        sealed=story.answer is not None,
        answered_ahead=story.marks_sealed,
        round=story.round,
        finale=_finale(story),
    )


def _hand(state: State, story: Story) -> Hand:
    cards = tuple(state.deck[card] for card in story.hand)
    return Hand(story.number, story.deal, cards, _move(story, story.storyteller))


def _storyteller_view(state: State, story: Story) -> StorytellerView:
    sheet = None
    if story.sheet is not None:
        tiles = open_tiles(story)
        marks = tuple(tile for tile in story.marks if tile in tiles)
        sheet = Sheet(story.sheet, story.sheet_mid_step, tiles, marks, story.marks_sealed)
    return StorytellerView(
        layout=_layout(state, story),
        move=_move(story, story.storyteller),
        answer=story.answer,
        sheet=sheet,
        finale=_finale(story),
        telling=story.telling,
        may_add=story.telling is Telling.TOLD and state.winners is None,
    )


def _guesser_view(state: State, story: Story, player: Player) -> GuesserView:
    out = player not in story.inside
    move = _move(story, player)
    return GuesserView(
        layout=_layout(state, story),
        phase=story.phase,
        step=story.points[player] if out else min(story.step, TILES - 1),
        move=move,
        pick=story.picks.get(player),
        picks=story.picks,
        outvoted_at_step=story.outvoted.get(player),
        leaving=player in story.leaving,
        out=out,
        finale=_finale(story),
    )


def _tiebreak_move(state: State, player: Player) -> str | None:
    return next((move.id for move in tiebreak.owed(state) if move.player == player), None)


def _last_word(state: State, player: Player) -> LastWord | None:
    if state.tiebreak is None:
        return None
    move = None if state.tiebreak.voting else _tiebreak_move(state, player)
    untold = tiebreak.untold(state, player) if move else ()
    return LastWord(move, tuple(_layout(state, story) for story in untold))


def _ballot(state: State, player: Player) -> Ballot | None:
    tie = state.tiebreak
    if tie is None or not tie.voting:
        return None
    can_vote = player in tie.pending or player in tie.votes
    cards = {
        other: tuple(
            state.deck[story.card]
            for story in tiebreak.entries(state, other)
            if story.card is not None
        )
        for other in tie.tied
        if can_vote and other != player
    }
    return Ballot(_tiebreak_move(state, player), cards, tie.votes.get(player))
