"""What has happened, told to one player in a line."""

from engine.game import Event
from engine.yeahnope.news import (
    AboutStory,
    Entry,
    Face,
    Missed,
    SatDown,
    SeatGivenUp,
    SeatTaken,
    StoryEnded,
    Tied,
    TileChosen,
    WentOut,
    Yeah,
)
from engine.yeahnope.state import Ending, Kind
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
        case Missed(kind=Kind.ANSWER):
            return t("⌛ Your time to answer ran out.")
        case Missed(kind=Kind.STORY):
            return t("⌛ Your time to tell your story ran out.")
        case Missed():
            return t("⌛ Your time to vote ran out.")
        case SatDown(entry=entry):
            return _welcome(entry, scene)
        case SeatTaken(player=player):
            return "👋 " + t("{name} joins the game.", name=scene.name(player))
        case SeatGivenUp(player=player):
            return "👋 " + t("{name} leaves the game.", name=scene.name(player))
        case Tied(tied=tied) if scene.reader in tied:
            rivals = scene.listing(player for player in tied if player != scene.reader)
            return t("⚖️ You are level with {names}, so the best story wins.", names=rivals)
        case Tied(tied=tied):
            return t("⚖️ {names} are level, so the best story wins.", names=scene.listing(tied))
    return None


def _welcome(entry: Entry, scene: Scene) -> str:
    t = scene.t
    match entry:
        case Entry.NOW:
            return t("👋 You are in, from now on.")
        case Entry.NEXT_STORY:
            return t("👋 You are in, from the next story that begins.")
        case Entry.NEXT_ROUND:
            return t("👋 You are in, from the next round. Until then, you will see the reveals.")
        case Entry.NEVER:
            return t("👋 You have a seat, but no more stories begin. You will see how it ends.")


def _of_story(news: AboutStory, scene: Scene) -> str | None:
    t, story = scene.t, pieces.whose(news.storyteller, scene)
    match news:
        case TileChosen(face=face):
            return t("🗳 {story}: the others chose {tile}", story=story, tile=_tile(face, scene))
        case Yeah(face=face):
            return t("✅ {story}: {tile}? <b>YEAH!</b>", story=story, tile=_tile(face, scene))
        case WentOut(late=True, points=points):
            text = t("⌛ {story}: your time ran out, so you are OUT", story=story)
            return text + _gain(points)
        case WentOut(points=points):
            return t("🚪 {story}: you are OUT", story=story) + _gain(points)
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
        names = scene.listing(news.inside)
        caught = t("You catch {names}, and get <b>+{n}</b>", names=names, n=news.points)
        return f"🎉 {reveal} {caught}"
    if scene.reader in news.inside:
        return f"💥 {reveal} {t('You were still in, and get nothing')}"
    if news.points:
        return f"😅 {reveal} {t('You got OUT in time')}"
    return f"❌ {reveal}"


def _tile(face: Face, scene: Scene) -> str:
    return pieces.face_text(face.tile, face.side, scene.t.language, None)


def _gain(points: int | None) -> str:
    return f" <b>+{points}</b>" if points else ""
