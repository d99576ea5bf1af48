"""Yesss! in cooperation mode: one team, seven objects, three minutes."""

from engine.yesss.sprint.game import Sprint

__all__ = ["Sprint"]
