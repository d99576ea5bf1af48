"""What has happened, told to one player in a line."""

from engine.game import Event
from engine.yesss.competition.actions import VoteOvertaken
from engine.yesss.competition.news import (
    FoulCalled,
    Objects,
    PickMissed,
    Revealed,
    SatDown,
    SeatChanged,
    VoteMissed,
)
from engine.yesss.competition.state import Ending
from engine.yesss.competition.views import PrivateView
from engine.yesss.objects import emoji_of
from tgbot.screens.message import escape
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.competition import phrases
from tgbot.screens.yesss.parts import pair_label


def line(event: Event, scene: Scene) -> str | None:
    t = scene.t
    match event:
        case Revealed():
            return _revealed(event, scene) + _gain(event.gain)
        case PickMissed(speaker=speaker):
            return t(
                "🎲 No pick from you, so {name} got a pair at random.", name=scene.name(speaker)
            )
        case VoteMissed(word=word):
            return t("💤 No vote from you on {word}. It costs you nothing.", word=_bold(word))
        case FoulCalled(word=word):
            return t("🚩 Somebody calls {word} a foul. Agree? See More.", word=_bold(word))
        case VoteOvertaken():
            return t(
                "⚠️ {pair} is revealed, so it cannot be {word}. More lets you change your vote.",
                pair=pair_label(event.objects, event.pair),
                word=_bold(event.word),
            )
        case SeatChanged(change=change):
            return phrases.seat_change(change, scene)
        case SatDown(plays_now=True):
            return t("👋 You are in, from now on.")
        case SatDown(is_last_turn=True):
            return t("👋 You have a seat, but this is the last turn. You will see its reveals.")
        case SatDown():
            return t("👋 You are in, from the next turn. Until then, you will see the reveals.")
    return None


def is_outdated(event: Event, view: PrivateView) -> bool:
    match event:
        case FoulCalled(speaker=speaker, word=word):
            return not any(
                clue.foul_calls and (clue.speaker, clue.word) == (speaker, word)
                for clue in view.may_call
            )
        case VoteOvertaken(word=word, pair=pair):
            return not any(
                (each.clue.word, each.vote) == (word, pair) and not each.clue.reveal
                for each in view.rulers
            )
    return False


def _revealed(news: Revealed, scene: Scene) -> str:
    t, reader = scene.t, scene.reader
    values = {
        "name": scene.name(news.speaker),
        "word": _bold(news.word or ""),
        "pair": _emoji(news.pair),
    }
    if news.ending is Ending.FOUL:
        if reader == news.speaker:
            return t("🚩 Your {word} {pair} is ruled a foul", **values)
        return t("🚩 {name}’s {word} {pair} is ruled a foul", **values)
    if news.word is None:
        if reader == news.speaker and news.ending is Ending.NO_WORD:
            return t("⌛ No word from you for {pair}", **values)
        return t("⌛ {name}’s pair {pair} got no word", **values)
    if reader == news.speaker:
        return _own_word(news, values, scene)
    if reader == news.selector and news.votes:
        if fooled := news.votes - len(news.finders):
            return t.plural(
                "😈 Despite {name}’s {word}, your pair {pair} fooled {n} voter",
                "😈 Despite {name}’s {word}, your pair {pair} fooled {n} voters",
                fooled,
                **values,
            )
        return t("😇 {name}’s {word} gave your pair {pair} away", **values)
    if news.vote is None:
        return t("👀 {name}’s {word} was {pair}", **values)
    if news.vote == news.pair:
        return t("✅ You found {name}’s {word} {pair}", **values)
    return t("❌ {name}’s {word} was {pair}, not {vote}", vote=_emoji(news.vote), **values)


def _own_word(news: Revealed, values: dict[str, str], scene: Scene) -> str:
    t = scene.t
    if not news.votes:
        return t("💤 Nobody voted on your {word} {pair}", **values)
    if not news.finders:
        return t("😬 Nobody found your {word} {pair}", **values)
    if len(news.finders) == news.votes > 1:
        return t("🎉 Everybody found your {word} {pair}", **values)
    return t(
        "👍 Your {word} {pair} was found by {names}", names=scene.listing(news.finders), **values
    )


def _gain(gain: int) -> str:
    return f" <b>{gain:+}</b>".replace("-", "−") if gain else ""


def _bold(word: str) -> str:
    return f"<b>{escape(word)}</b>"


def _emoji(objects: Objects) -> str:
    return "".join(map(emoji_of, objects))
