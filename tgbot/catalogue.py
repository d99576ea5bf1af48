"""The games that the bot hosts: its own, and those that other packages register."""

from importlib.metadata import entry_points

from engine.game import AnyGame
from tgbot.errors import SetupError
from tgbot.screens.game import AnyScreens, Catalogue, Screens
from tgbot.screens.message import Picture
from tgbot.screens.yeahnope import YeahNopeScreens
from tgbot.screens.yesss.competition import CompetitionScreens
from tgbot.screens.yesss.parts import draw
from tgbot.screens.yesss.sprint import SprintScreens

# Each entry point of this group names a subclass of `Screens`.
ENTRY_POINTS = "yesnope.games"


def catalogue() -> Catalogue:
    own: list[AnyScreens] = [CompetitionScreens(), SprintScreens(), YeahNopeScreens()]
    games = {screens.game.key: screens for screens in own}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            screens = entry.load()()
        except Exception as error:
            raise SetupError(
                f"The game {entry.value} cannot be loaded ({error}). Mend or uninstall its package."
            ) from error
        if not isinstance(screens, Screens) or screens.game.key in games:
            raise SetupError(
                f"{entry.value} must be the screens of a game with a key of its own. "
                "Mend or uninstall its package."
            )
        games[screens.game.key] = screens
    return games


def rules_of(games: Catalogue) -> dict[str, AnyGame]:
    """What the service needs of the catalogue."""
    return {key: screens.game for key, screens in games.items()}


def draw_picture(games: Catalogue, picture: Picture) -> bytes:
    """A game that draws no pictures of its own may still show a Yesss! board."""
    screens = games.get(picture.game)
    return (screens.picture(picture) if screens else None) or draw(picture)
