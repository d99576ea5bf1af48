"""The end of a competition: the winners, every score and the best moments."""

from engine.yesss.competition.state import Feat, Highlight
from engine.yesss.competition.views import PublicView
from tgbot.screens.message import escape, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import crowd
from tgbot.screens.yesss.parts import pair_label

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def result_text(view: PublicView, scene: Scene) -> str:
    return paragraphs(
        lines(scene.heading(scene.t("Game over")), _winners(view, scene)),
        lines(*_ranking(view, scene)),
        *(_highlight(highlight, scene) for highlight in view.highlights),
        crowd.best(scene),
    )


def _winners(view: PublicView, scene: Scene) -> str:
    t = scene.t
    if not view.winners:
        return t("Nobody wins this time.")
    if len(view.winners) == 1:
        return t("🏆 <b>{name} wins!</b>", name=scene.name(view.winners[0]))
    return t("🏆 <b>{names} share the win!</b>", names=scene.listing(view.winners))


def _ranking(view: PublicView, scene: Scene) -> list[str]:
    """Equal scores share a place. Leavers come last, and have none."""
    scores, seats, rows = view.table.scores, view.table.seats, []
    for player in sorted(scores, key=lambda p: (p not in seats, -scores[p], p)):
        row = f"{scene.name(player)}: <b>{scores[player]}</b> 🧠"
        if player in seats:
            place = 1 + sum(scores[other] > scores[player] for other in seats)
            medal = _MEDALS.get(place) if scores[player] else None
            rows.append(f"{medal or '▫️'} {row}")
        else:
            rows.append(scene.t("👋 {score} (no longer playing)", score=row))
    return rows


def _highlight(highlight: Highlight, scene: Scene) -> str:
    t, name = scene.t, scene.name(highlight.player)
    count, votes = highlight.count, highlight.votes
    tally = t("Right votes: {count} of {votes}", count=count, votes=votes)
    match highlight.feat:
        case Feat.CLEAREST_WORD:
            title = t("💡 <b>Clearest word</b>, by {name}", name=name)
        case Feat.BEST_COMEBACK:
            title = t("↩️ <b>Best word for a returned pair</b>, by {name}", name=name)
        case Feat.HARDEST_PAIR:
            title = t("😈 <b>Hardest pair</b>, picked by {name}", name=name)
            tally = t("Wrong votes: {count} of {votes}", count=count, votes=votes)
    pair = pair_label(highlight.objects, highlight.pair)
    return lines(title, f"{pair} <b>{escape(highlight.word)}</b>", tally)
