"""The course of one story.

    CARD ──▶ PICKING ──▶ ANSWERING ──▶ SUSPENSE ──NOPE──▶ ENDED
                ▲                         │
                └──────────YEAH───────────┘

CARD       The storyteller chooses an experience card.
PICKING    The guessers still in choose a tile.
ANSWERING  The storyteller seals an answer, while guessers who did not back the tile stay or go OUT.
SUSPENSE   A moment passes before the reveal, the same for either answer. OUT is still open.

A story also ends, in any phase, when no guesser is in or the storyteller gives no answer.
"""

from collections import Counter
from collections.abc import Collection
from typing import Final

from msgspec.structs import replace

from engine.game import Owed
from engine.table import Player
from engine.yeahnope.state import TILES, Ending, Kind, Phase, Story, Telling

SUSPENSE_MS: Final = 3000


def undecided(story: Story) -> tuple[Player, ...]:
    """The guessers whom the story waits for."""
    return tuple(guesser for guesser in story.inside if _waits_for(story, guesser))


def _waits_for(story: Story, guesser: Player) -> bool:
    if story.phase is Phase.PICKING:
        return guesser not in story.picks
    # On the first tile there is nothing to lose, so nobody needs the chance to get out.
    return story.phase is Phase.ANSWERING and bool(story.yeahs) and guesser not in story.staying


def owed_by(story: Story, player: Player) -> Owed | None:
    name = f"{story.number}.{story.step}.{player}"
    if player == story.storyteller:
        if story.phase is Phase.CARD:
            return Owed(f"card.{name}", player, Kind.CARD)
        if story.phase is Phase.ANSWERING and story.answer is None:
            return Owed(f"answer.{name}", player, Kind.ANSWER)
    elif player in story.inside and _waits_for(story, player):
        # Whoever has not picked when the tile is chosen still owes the same move, by the same
        # deadline. Otherwise a sleeper would hold up each tile twice.
        verb = "stay" if player in story.picks else "pick"
        return Owed(f"{verb}.{name}", player, Kind.CHIP if story.yeahs else Kind.TILE)
    return None


def owed(story: Story) -> tuple[Owed, ...]:
    moves = (owed_by(story, player) for player in (story.storyteller, *undecided(story)))
    return tuple(move for move in moves if move)


def advance(story: Story, here: Collection[Player], now_ms: int) -> Story:
    """Carry the story on until it waits for somebody who is here, or for the reveal."""
    while story.phase is not Phase.ENDED:
        seated = (story.storyteller, *story.inside)
        absent = [player for player in seated if player not in here and owed_by(story, player)]
        if not story.inside:
            story = end(story, Ending.NO_CARD if story.card is None else Ending.ALL_OUT)
        elif absent:
            story = drop(story, absent[0])
        elif story.phase is Phase.PICKING and (tile := _agreed_tile(story)) is not None:
            story = _choose(story, tile)
        elif story.phase is Phase.ANSWERING and not owed(story):
            story = replace(story, phase=Phase.SUSPENSE, reveal_at_ms=now_ms + SUSPENSE_MS)
        else:
            break
    return story


def drop(story: Story, player: Player) -> Story:
    """Go on without somebody, who keeps what they have won."""
    if player == story.storyteller:
        return end(story, Ending.NO_CARD if story.card is None else Ending.UNANSWERED)
    if player not in story.inside:
        return story
    return replace(
        story,
        inside=tuple(guesser for guesser in story.inside if guesser != player),
        picks={guesser: tile for guesser, tile in story.picks.items() if guesser != player},
        leaving=tuple(guesser for guesser in story.leaving if guesser != player),
        points=story.points if story.card is None else {**story.points, player: story.step},
    )


def reveal(story: Story) -> Story:
    assert story.tile is not None
    if not story.answer:
        return end(story, Ending.NOPE)
    story = replace(
        story,
        phase=Phase.PICKING,
        yeahs=(*story.yeahs, story.tile),
        picks={},
        tile=None,
        staying=(),
        leaving=(),
        answer=None,
        reveal_at_ms=None,
    )
    return end(story, Ending.ALL_YEAH) if story.step == TILES else story


def end(story: Story, ending: Ending) -> Story:
    """Score whoever is left, and erase every answer that was not revealed."""
    scored: dict[Player, int] = {}
    if ending is Ending.NOPE:
        scored = {**dict.fromkeys(story.inside, 0), story.storyteller: story.step + 1}
    elif ending in (Ending.ALL_YEAH, Ending.UNANSWERED, Ending.STOPPED):
        scored = dict.fromkeys(story.inside, story.step)
    # Built afresh, so that a field stays only if it is named here.
    return Story(
        number=story.number,
        round=story.round,
        storyteller=story.storyteller,
        faces=story.faces,
        inside=story.inside,
        phase=Phase.ENDED,
        ending=ending,
        telling=Telling.ASKED if ending.played_out else Telling.UNASKED,
        points={**story.points, **scored},
        card=story.card,
        yeahs=story.yeahs,
        tile=story.tile,
        outvoted=story.outvoted,
        sheet=story.sheet,
        sheet_mid_step=story.sheet_mid_step,
        marks_sealed=story.marks_sealed,
    )


def _agreed_tile(story: Story) -> int | None:
    for tile, backers in Counter(story.picks.values()).items():
        if 2 * backers > len(story.inside):
            return tile
    return None if undecided(story) else story.picks[story.inside[0]]


def _choose(story: Story, tile: int) -> Story:
    outvoted = [guesser for guesser, pick in story.picks.items() if pick != tile and story.yeahs]
    return replace(
        story,
        phase=Phase.ANSWERING,
        tile=tile,
        staying=tuple(guesser for guesser, pick in story.picks.items() if pick == tile),
        outvoted={**story.outvoted, **dict.fromkeys(outvoted, story.step)},
        answer=tile in story.marks if story.marks_sealed else None,
    )
