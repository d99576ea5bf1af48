"""The sprint is played in the private chats, and the group watches."""

from tgbot.screens.yesss.sprint.screens import SprintScreens

__all__ = ["SprintScreens"]
