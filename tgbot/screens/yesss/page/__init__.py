"""What the sprint's page shows. Unlike a chat's, its texts are plain, and never HTML."""

from tgbot.screens.yesss.page import words
from tgbot.screens.yesss.page.view import PageView, lobby_view, sprint_view

__all__ = ["PageView", "lobby_view", "sprint_view", "words"]
