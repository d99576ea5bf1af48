"""A guesser's moves: pick a tile, stay in, or go OUT."""

from msgspec.structs import replace

from engine.table import Player
from engine.yeahnope.actions import GoOut, GuesserMove, PickTile, Refused, StayIn
from engine.yeahnope.state import TILES, Phase, Story
from engine.yeahnope.story import drop


def play(story: Story, player: Player, action: GuesserMove) -> Story | Refused:
    if player == story.storyteller:
        return Refused.OWN_STORY
    if player not in story.inside:
        return Refused.ALREADY_OUT if player in story.points else Refused.NOT_IN_STORY
    if story.phase is Phase.CARD:
        return Refused.NO_CARD_YET
    if isinstance(action, PickTile) and action.tile in story.yeahs:
        return Refused.TILE_PLAYED
    if action.step != story.step:
        return Refused.STEP_OVER
    match action:
        case PickTile(tile=tile):
            return _pick(story, player, tile)
        case StayIn():
            return _stay(story, player)
        case GoOut():
            return _go_out(story, player)


def _pick(story: Story, player: Player, tile: int) -> Story | Refused:
    if tile not in range(TILES):
        return Refused.UNKNOWN
    if story.phase is Phase.PICKING:
        return replace(_think_again(story, player), picks={**story.picks, player: tile})
    # Backing the tile just after it won is no mistake.
    return _stay(story, player) if tile == story.tile else Refused.TILE_CHOSEN


def _stay(story: Story, player: Player) -> Story | Refused:
    if story.phase is Phase.PICKING:
        return Refused.NO_TILE_YET
    staying = story.staying if player in story.staying else (*story.staying, player)
    return replace(_think_again(story, player), staying=staying)


def _go_out(story: Story, player: Player) -> Story | Refused:
    if not story.yeahs:
        return Refused.NOTHING_TO_LOSE
    if player in story.leaving:
        return drop(story, player)
    return replace(story, leaving=(*story.leaving, player))


def _think_again(story: Story, player: Player) -> Story:
    """Forget a first tap on OUT."""
    return replace(story, leaving=tuple(other for other in story.leaving if other != player))
