"""The end of a game: who won, every score, and the best moments."""

from engine.yeahnope.state import Ending
from engine.yeahnope.views import PublicView, StoryView
from tgbot.screens import applause
from tgbot.screens.message import lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces
from tgbot.screens.yeahnope.group import absences


def result(view: PublicView, scene: Scene) -> str:
    t = scene.t
    # The sort is stable, so the winner of a tie-break comes first among equals.
    scores = {p: view.table.scores[p] for p in (*(view.winners or ()), *view.table.scores)}
    moments = [
        moment
        for find in (_story_of_the_game, _longest_run, _best_nope, _narrowest_escape)
        if (moment := find(view.stories, scene))
    ]
    return paragraphs(
        scene.heading(t("Final scores")),
        _winners(view, scene),
        pieces.standings(scores, scene, absences(view, scene)),
        t("<b>Best moments</b>") if moments else None,
        *moments,
    )


def _winners(view: PublicView, scene: Scene) -> str:
    t, winners = scene.t, view.winners or ()
    names = scene.listing(winners)
    if not winners:
        return t("Nobody wins this time.")
    if len(winners) > 1:
        return t("🏆 <b>{names} share the win!</b>", names=names)
    if view.tie and len(view.tie.tied) > 1:
        return t("🏆 <b>{name} wins with the best story!</b>", name=names)
    return t("🏆 <b>{name} wins!</b>", name=names)


def _story_of_the_game(stories: tuple[StoryView, ...], scene: Scene) -> str | None:
    def applause_for(story: StoryView) -> int:
        return sum(scene.applause.get(str(story.layout.number), ()))

    story = max(stories, key=applause_for, default=None)
    if story is None or not applause_for(story):
        return None
    layout = story.layout
    return lines(
        scene.t("🎤 Story of the game: {name}", name=scene.name(layout.storyteller)),
        pieces.card_line(layout.card, scene),
        applause.tally(str(layout.number), scene),
    )


def _longest_run(stories: tuple[StoryView, ...], scene: Scene) -> str | None:
    t = scene.t
    layout = max((story.layout for story in stories), key=lambda s: len(s.yeahs), default=None)
    if layout is None or len(layout.yeahs) < 2:
        return None
    return lines(
        t.plural(
            "🔥 Longest run: {n} YEAH from {name}",
            "🔥 Longest run: {n} YEAHs from {name}",
            len(layout.yeahs),
            name=scene.name(layout.storyteller),
        ),
        pieces.card_line(layout.card, scene),
    )


def _best_nope(stories: tuple[StoryView, ...], scene: Scene) -> str | None:
    """The one that cost the guessers most."""
    t = scene.t
    story = max(
        _nopes(stories),
        key=lambda s: (len(s.inside) * len(s.layout.yeahs), len(s.inside)),
        default=None,
    )
    if story is None or story.layout.tile is None:
        return None
    layout = story.layout
    return lines(
        t(
            "💥 Best NOPE: {name} catches {names}",
            name=scene.name(layout.storyteller),
            names=scene.listing(story.inside),
        ),
        pieces.card_line(layout.card, scene),
        pieces.answered(layout, story.layout.tile, False, scene),
    )


def _narrowest_escape(stories: tuple[StoryView, ...], scene: Scene) -> str | None:
    """The most points that anybody took OUT on the very tile that was a NOPE."""
    t = scene.t
    for story in sorted(_nopes(stories), key=lambda s: -len(s.layout.yeahs)):
        step = len(story.layout.yeahs)
        if step and (escaped := [player for player, n in story.points.items() if n == step]):
            return t.plural(
                "😅 OUT just in time, with {n} point: {names}",
                "😅 OUT just in time, with {n} points: {names}",
                step,
                names=scene.listing(escaped),
            )
    return None


def _nopes(stories: tuple[StoryView, ...]) -> list[StoryView]:
    return [story for story in stories if story.finale and story.finale.ending is Ending.NOPE]
