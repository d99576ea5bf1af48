"""The games that the bot hosts. A new one is a line here."""

from tgbot.screens.game import AnyScreens, Catalogue
from tgbot.screens.yeahnope import YeahNopeScreens
from tgbot.screens.yesss.competition import CompetitionScreens
from tgbot.screens.yesss.sprint import SprintScreens


def catalogue() -> Catalogue:
    games: list[AnyScreens] = [
        CompetitionScreens(),
        SprintScreens(),
        YeahNopeScreens(),
    ]
    return {screens.game.key: screens for screens in games}
