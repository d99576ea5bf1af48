"""The computer at a competition's table: it makes the moves that it owes, one after another."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from engine.computer import Computer, Sight, Task
from engine.yesss.competition.actions import AnyAction
from engine.yesss.competition.views import PrivateView, PublicView


class Rival(Computer[AnyAction, PublicView, PrivateView]):
    choices_alone: ClassVar[Mapping[str, str]] = {"length": "short"}

    def choose(
        self, task: Task, sight: Sight[PublicView, PrivateView], language: str, dice: Random
    ) -> AnyAction | None:
        # Imported here, so that only the process that thinks pays for NumPy.
        from engine.yesss.computer.competition import choose

        return choose(sight.view, language, dice)
