"""Where a player stands among the others."""

from collections.abc import Mapping

from engine.table import Player
from tgbot.screens.scene import Scene


def standing(mark: str, scores: Mapping[Player, int], scene: Scene) -> str | None:
    """The reader's points and place. None while nobody has scored."""
    t, own = scene.t, scores.get(scene.reader or 0)
    if own is None or not any(scores.values()):
        return None
    ahead = sorted((p for p in scores if scores[p] > own), key=lambda p: (scores[p], p))
    level = [player for player in scores if scores[player] == own and player != scene.reader]
    if ahead:
        places = (t("second"), t("third"), t("fourth"), t("fifth"), t("sixth"), t("seventh"))
        place = t(
            "{place}, {gap} behind {name}",
            place=places[len(ahead) - 1] if len(ahead) <= len(places) else t("eighth"),
            gap=scores[ahead[0]] - own,
            name=scene.name(ahead[0]),
        )
    elif level:
        place = t("sharing the lead with {names}", names=scene.listing(level))
    else:
        place = t("in the lead")
    return t("{mark} You have <b>{score}</b>: {place}", mark=mark, score=own, place=place)


def scores_line(scores: Mapping[Player, int], scene: Scene) -> str:
    ranked = sorted(scores, key=lambda player: (-scores[player], player))
    return " · ".join(f"{scene.name(player)} <b>{scores[player]}</b>" for player in ranked)
