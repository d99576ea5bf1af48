"""The rules of the Yesss! competition."""

from engine.yesss.competition.game import Competition

__all__ = ["Competition"]
