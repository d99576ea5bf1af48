"""The lobby in the group, and what it tells its players in private."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from babel.dates import format_timedelta

from engine.pacing import HOUR_MS, MINUTE_MS, Pace
from engine.table import Player
from tgbot.screens import computers, nights
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.game import AnyScreens, LobbyView
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, Style, in_rows, lines, paragraphs
from tgbot.screens.moments import Detail, moment
from tgbot.screens.replies import Reply
from tgbot.screens.scene import Scene

# How long one of `Game.waits` lasts among players on three continents, by the time zone simulation.
# Nights set the time, so Brisk is little faster. Live fits Yesss! to its rulebook's half hour.
TYPICAL_WAIT_MS = {
    Pace.LIVE: 2 * MINUTE_MS,
    Pace.BRISK: 7 * HOUR_MS,
    Pace.RELAXED: 8 * HOUR_MS,
    Pace.SLOW: 18 * HOUR_MS,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Lobby:
    seated: Sequence[Player]
    held: Sequence[Player]
    host: Player | None
    choices: Mapping[str, str]
    first: Player | None
    scheduled_ms: int | None
    # Of those seated: who has agreed to the scheduled time, and who is away.
    accepted: Sequence[Player] = ()
    away: Sequence[Player] = ()
    starts_by_itself_ms: int | None = None
    closes_ms: int | None = None  # once that is near
    kept: int = 0  # seats, for people in line
    uninvited: int = 0  # people who were to be invited, but of whom Telegram would say nothing
    full: bool = False
    next_night_ms: int | None = None


def pace_name(pace: Pace, t: Translator) -> str:
    return {
        Pace.LIVE: t("Live"),
        Pace.BRISK: t("Brisk"),
        Pace.RELAXED: t("Relaxed"),
        Pace.SLOW: t("Slow"),
    }[pace]


def pace_line(pace: Pace, t: Translator) -> str:
    time = {
        Pace.LIVE: t("2 minutes for each move"),
        Pace.BRISK: t("4 waking hours for each move"),
        Pace.RELAXED: t("a day for each move"),
        Pace.SLOW: t("three days for each move"),
    }[pace]
    return t("⏱ <b>{pace}</b>: {time}", pace=pace_name(pace, t), time=time)


def button(
    label: str, scene: Scene, verb: str, *arguments: object, style: Style | None = None
) -> Button:
    return Button(label, pack(Kind.LOBBY, scene.match_id, verb, *arguments), style=style)


def open_lobby(lobby: Lobby, screens: AnyScreens, scene: Scene) -> Message:
    t, game = scene.t, screens.game
    players = max(len(lobby.seated) - len(lobby.away), game.min_players)
    own_lines, own_rows = screens.lobby(LobbyView(players, lobby.choices, lobby.first), scene)
    timing, paces = None, []
    if not game.policies.one_clock:
        length = timedelta(
            milliseconds=game.waits(players, scene.pace, lobby.choices)
            * TYPICAL_WAIT_MS[scene.pace]
        )
        roughly = format_timedelta(length, threshold=2, locale=t.language)
        timing = lines(
            pace_line(scene.pace, t),
            t("🏁 Time for the whole game: roughly {length}", length=roughly),
        )
        paces = [
            button("✓ " * (pace is scene.pace) + pace_name(pace, t), scene, "pace", pace)
            for pace in Pace
        ]
    text = paragraphs(
        lines(scene.heading(), screens.blurb(t)),
        _seats(lobby, screens, scene),
        _uninvited(lobby.uninvited, t),
        lines(timing, own_lines),
        lines(
            _what_next(lobby, scene),
            nights.next_line(lobby.next_night_ms, t),
            t(
                'Secret moves are made in <a href="{link}">our private chat</a>.',
                link=scene.bot_link,
            ),
        ),
    )
    seats = [
        button(t("🙋 Join"), scene, "join", style="primary"),
        button(t("Leave"), scene, "leave"),
    ]
    computer_rows = computers.lobby_rows(lobby.seated, scene) if game.computer() else ()
    more = [[next_game_button(scene)] * lobby.full, _weekly_row(lobby, game.key, scene)]
    rows = [seats, *computer_rows, *in_rows(paces, 2), *own_rows, _start_row(scene), *more]
    return Message(text, [row for row in rows if row])


def next_game_button(scene: Scene) -> Button:
    return button(scene.t("⏭ Next game"), scene, "next")


def weekly_button(scene: Scene) -> Button:
    return button(scene.t("🔁 Every week"), scene, "weekly")


def ready(lobby: Lobby, scene: Scene) -> Message:
    """Tells the host, in private, that the game can start."""
    t, present = scene.t, [player for player in lobby.seated if player not in lobby.away]
    text = lines(
        scene.heading(),
        t("Enough players are seated: {players}.", players=scene.listing(present)),
        t("Start now, or wait for more."),
        _what_next(lobby, scene),
    )
    return Message(text, [_start_row(scene)])


def no_longer_ready(scene: Scene) -> Message:
    text = scene.t("The lobby has changed since. /status in the group shows it.")
    return Message(lines(scene.heading(), text))


def closing(lobby: Lobby, screens: AnyScreens, scene: Scene) -> Message:
    """Warns those seated, a day before an unused lobby closes."""
    t = scene.t
    advice = call_for_players(lobby, screens, t) or t(
        "Enough players are seated, so any of you can start it in the group."
    )
    return Message(lines(scene.heading(), _what_next(lobby, scene), advice))


def call_for_players(lobby: Lobby, screens: AnyScreens, t: Translator) -> str | None:
    """Says how many players are missing. None if there are enough."""
    needs = _needs(lobby, screens, t)
    return needs and f"{needs} {t('Ask friends to press Join in the group.')}"


def started(
    seated: Sequence[Player],
    one_clock: bool,
    scene: Scene,
    *,
    full: bool,
    next_night_ms: int | None,
) -> Message:
    t = scene.t
    return Message(
        lines(
            scene.heading(),
            t("Started with {players}.", players=scene.listing(seated)),
            None if one_clock else pace_line(scene.pace, t),
            t("The table is full, but /join shows what you can do.")
            if full
            else t("While it lasts, latecomers can /join."),
            nights.next_line(next_night_ms, t, scene.zone),
        )
    )


def closed(scene: Scene, next_night_ms: int | None = None) -> Message:
    t = scene.t
    text = t("This lobby is closed. /play opens another.")
    return Message(lines(scene.heading(), text, nights.next_line(next_night_ms, t, scene.zone)))


def seated_in_private(playing: bool, scene: Scene) -> Message:
    t = scene.t
    text = (
        t("You have a seat. Your moves will come here.")
        if playing
        else t("You have a seat. Once the game starts in the group, your moves will come here.")
    )
    return Message(lines(scene.heading(), text))


def start_doubted(
    held: Sequence[Player], kept: int, asleep: int, scene: Scene, t: Translator
) -> str:
    """A toast, in the language of whoever pressed Start."""
    if not held:
        return (
            Reply.START_ASLEEP.say(t, count=asleep)
            if asleep
            else Reply.START_KEPT.say(t, count=kept)
        )
    names = scene.name(held[0]) + (f" +{len(held) + kept - 1}" if held[1:] or kept else "")
    if asleep:
        return Reply.START_HELD_AND_ASLEEP.say(t, names=names, count=asleep)
    return Reply.START_HELD.say(t, names=names)


def _seats(lobby: Lobby, screens: AnyScreens, scene: Scene) -> str:
    t, most = scene.t, screens.game.max_players
    rows = [t("<b>Seats</b> ({taken} of {most})", taken=len(lobby.seated), most=most)]
    for player in lobby.seated:
        name = scene.mention(player)
        row = t("• {name} (host)", name=name) if player == lobby.host else f"• {name}"
        rows.append(row + (" 💤" if player in lobby.away else " ✅" * (player in lobby.accepted)))
    rows += (
        t("◦ {name}: open our private chat and press Start", name=scene.mention(player))
        for player in lobby.held
    )
    if lobby.kept:
        rows.append(t("◦ Kept for people in line: {count}", count=lobby.kept))
    return lines(*rows, _needs(lobby, screens, t))


def _uninvited(count: int, t: Translator) -> str | None:
    if not count:
        return None
    return t(
        "🔕 Invitations that I could not send: {count}. "
        "Telegram tells me who is in this group only if I am an admin here.",
        count=count,
    )


def _needs(lobby: Lobby, screens: AnyScreens, t: Translator) -> str | None:
    missing = screens.game.min_players - len(lobby.seated) + len(lobby.away)
    if missing <= 0:
        return None
    return t.plural("Needs {n} more player.", "Needs {n} more players.", missing)


def _what_next(lobby: Lobby, scene: Scene) -> str | None:
    """What the lobby will do if it is left alone."""
    t = scene.t
    if lobby.scheduled_ms:
        time = moment(lobby.scheduled_ms, t.language, scene.zone, Detail.DATE)
        return t("🗓 Starts {time}", time=time)
    if lobby.starts_by_itself_ms:
        time = _to_the_minute(lobby.starts_by_itself_ms, scene)
        return t("⏩ If left alone, it starts by itself: {time}", time=time)
    if lobby.closes_ms:
        time = _to_the_minute(lobby.closes_ms, scene)
        return t("⌛ If left alone, this lobby closes: {time}", time=time)
    return None


def _to_the_minute(at_ms: int, scene: Scene) -> str:
    """Every touch moves such a time, and a few seconds are not worth an edit."""
    return moment(at_ms - at_ms % MINUTE_MS, scene.t.language, scene.zone)


def _weekly_row(lobby: Lobby, game: str, scene: Scene) -> list[Button]:
    if lobby.next_night_ms:
        return [nights.stop_button(game, scene.t, on_lobby=True)]
    return [weekly_button(scene)] if lobby.scheduled_ms else []


def _start_row(scene: Scene) -> list[Button]:
    t = scene.t
    return [
        button(t("🗓 Schedule"), scene, "schedule"),
        button(t("▶️ Start"), scene, "start", style="success"),
    ]
