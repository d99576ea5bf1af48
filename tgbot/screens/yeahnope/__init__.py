"""How YeahNOPE looks in the group and in each private chat."""

from tgbot.screens.yeahnope.screens import YeahNopeScreens

__all__ = ["YeahNopeScreens"]
