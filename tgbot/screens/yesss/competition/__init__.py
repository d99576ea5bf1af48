"""The screens of the Yesss! competition."""

from tgbot.screens.yesss.competition.screens import CompetitionScreens

__all__ = ["CompetitionScreens"]
