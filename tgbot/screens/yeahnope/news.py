"""What has happened, told to one player in a line."""

from engine.game import Event
from engine.yeahnope.news import (
    AboutStory,
    Face,
    PutOut,
    SatDown,
    StoryEnded,
    Tied,
    TileChosen,
    Yeah,
)
from engine.yeahnope.state import Ending
from tgbot.screens import applause
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces
from tgbot.service.notices import Applauded


def line(event: Event, scene: Scene) -> str | None:
    t = scene.t
    match event:
        case AboutStory():
            return _of_story(event, scene)
        case Applauded(item=item):
            return t("👏 Applause for your story: {marks}", marks=applause.tally(item, scene))
        case SatDown():
            return t("👋 You are in, from the next story that begins.")
        case Tied(tied=tied):
            return t("⚖️ {names} are level, so the best story wins.", names=scene.listing(tied))
    return None


def _of_story(news: AboutStory, scene: Scene) -> str | None:
    t, story = scene.t, pieces.whose(news.storyteller, scene)
    match news:
        case TileChosen(face=face):
            return t("🗳 {story}: the others chose {tile}", story=story, tile=_tile(face, scene))
        case Yeah(face=face):
            return t("✅ {story}: {tile}? <b>YEAH!</b>", story=story, tile=_tile(face, scene))
        case PutOut(points=points):
            text = t("⌛ {story}: your time ran out, so you are OUT", story=story)
            return text + _gain(points)
        case StoryEnded():
            return _ended(news, story, scene)
    return None


def _ended(news: StoryEnded, story: str, scene: Scene) -> str:
    t, was_inside = scene.t, scene.reader in news.inside
    if news.face is not None:
        return _nope(
            news,
            t("{story}: {tile}? <b>NOPE!</b>", story=story, tile=_tile(news.face, scene)),
            scene,
        )
    gain = _gain(news.points) if was_inside else ""
    match news.ending:
        case Ending.NO_CARD:
            return t("⌛ You played no card, so your story is skipped.")
        case Ending.ALL_OUT:
            return t("🚪 {story} ends with everybody OUT", story=story)
        case Ending.ALL_YEAH:
            return t("🌟 {story}: twelve times YEAH!", story=story) + gain
        case _:
            return t("🔚 {story} ends here", story=story) + gain


def _nope(news: StoryEnded, reveal: str, scene: Scene) -> str:
    t = scene.t
    if scene.reader == news.storyteller:
        caught = t("You catch {names}", names=scene.listing(news.inside))
        return f"🎉 {reveal} {caught}{_gain(news.points)}"
    if scene.reader in news.inside:
        return f"💥 {reveal} {t('You were still in')}"
    if news.points:
        return f"😅 {reveal} {t('You got OUT in time')}{_gain(news.points)}"
    return f"❌ {reveal}"


def _tile(face: Face, scene: Scene) -> str:
    return pieces.face_text(face.tile, face.side, scene.t.language, None)


def _gain(points: int | None) -> str:
    return f" <b>+{points}</b>" if points else ""
