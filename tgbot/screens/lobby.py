"""The lobby, and the scheduling of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from babel.dates import format_timedelta

from engine.pacing import HOUR_MS, MINUTE_MS, Pace
from engine.table import Player
from tgbot.screens import computers
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.game import AnyScreens, LobbyView
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, Rows, Style, in_rows, lines, paragraphs
from tgbot.screens.moments import moment, time_label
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


def open_lobby(lobby: Lobby, screens: AnyScreens, scene: Scene) -> Message:
    t, game = scene.t, screens.game
    players = max(len(lobby.seated), game.min_players)
    own_lines, own_rows = screens.lobby(LobbyView(players, lobby.choices, lobby.first), scene)

    def button(label: str, *verb: str, style: Style | None = None) -> Button:
        return Button(label, pack(Kind.LOBBY, scene.match_id, *verb), style=style)

    if game.policies.one_clock:
        timing = lobby.scheduled_ms and t(
            "🗓 Starts {time}", time=moment(lobby.scheduled_ms, t.language)
        )
        timing_rows: Rows = [[button(t("🗓 Schedule"), "schedule")]]
    else:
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
            button("✓ " * (pace is scene.pace) + pace_name(pace, t), "pace", pace) for pace in Pace
        ]
        timing_rows = in_rows(paces, 2)
    text = paragraphs(
        lines(scene.heading(), screens.blurb(t)),
        _seats(lobby, game.min_players, game.max_players, scene),
        lines(timing or None, own_lines),
        t('Secret moves are made in <a href="{link}">our private chat</a>.', link=scene.bot_link),
    )
    seats = [button(t("🙋 Join"), "join", style="primary"), button(t("Leave"), "leave")]
    start = [button(t("▶️ Start"), "start", style="success")]
    computer_rows = computers.lobby_rows(lobby.seated, scene) if game.computer() else ()
    return Message(text, [seats, *computer_rows, *timing_rows, *own_rows, start])


def started(seated: Sequence[Player], one_clock: bool, scene: Scene) -> Message:
    t = scene.t
    return Message(
        lines(
            scene.heading(),
            t("Started with {players}.", players=scene.listing(seated)),
            None if one_clock else pace_line(scene.pace, t),
            t("While it lasts, latecomers can /join."),
        )
    )


def closed(scene: Scene) -> Message:
    return Message(lines(scene.heading(), scene.t("This lobby is closed. /play opens another.")))


def seated_in_private(playing: bool, scene: Scene) -> Message:
    t = scene.t
    text = (
        t("You have a seat. Your moves will come here.")
        if playing
        else t("You have a seat. Once the game starts in the group, your moves will come here.")
    )
    return Message(lines(scene.heading(), text))


def invitation(names: list[str], t: Translator) -> Message:
    return Message(t("Another game, {players}? Press Join.", players=t.listing(names)))


def offer_times(times_ms: Mapping[int, int], scene: Scene, *, typed: bool = False) -> Message:
    """Each time comes with the number of those seated who would be asleep."""
    t = scene.t
    if typed and len(times_ms) == 1:
        ask = t("Press this time to schedule it, or type another.")
    elif typed:
        ask = t("Which do you mean?")
    elif times_ms:
        ask = t(
            "As far as I know, everybody seated is awake at these times. "
            "Press one, or type a time such as 20:00."
        )
    else:
        ask = t("I found no time at which everybody is awake. Type one, such as 20:00.")
    listed = (
        lines(
            f"{number}. {moment(at_ms, t.language, scene.zone)}",
            t("🌙 {count} of those seated would be asleep.", count=asleep) if asleep else None,
        )
        for number, (at_ms, asleep) in enumerate(times_ms.items(), 1)
    )
    rows = [
        [
            Button(
                f"{number}. {time_label(at_ms, t.language, scene.zone)}",
                pack(Kind.LOBBY, scene.match_id, "at", at_ms // 1000),
            )
        ]
        for number, at_ms in enumerate(times_ms, 1)
    ]
    return Message(paragraphs(lines(scene.heading(), ask), lines(*listed)), rows)


def scheduled(asleep: int, t: Translator) -> Message:
    """It names no time, which may move: each player's appointment does."""
    sleepers = t("🌙 {count} of those seated would be asleep.", count=asleep) if asleep else None
    return Message(lines(Reply.SCHEDULED.say(t), sleepers))


def appointment(at_ms: int, scene: Scene, *, moved: bool, rung: bool) -> Message:
    t, time = scene.t, moment(at_ms, scene.t.language, scene.zone)
    text = lines(
        t("<b>The time has moved.</b>") if moved else None,
        t("🗓 Starts {time}. Stay seated, and I will ring you five minutes before.", time=time)
        if rung
        else t("🗓 Starts {time}. I will not ring you in your quiet hours.", time=time),
    )
    leave = Button(t("Leave"), pack(Kind.LOBBY, scene.match_id, "leave"))
    return Message(lines(scene.heading(), text), [[leave]])


def void_appointment(scene: Scene) -> Message:
    return Message(lines(scene.heading(), scene.t("🗓 The time that stood here no longer holds.")))


def called_off(scene: Scene) -> Message:
    return Message(lines(scene.heading(), scene.t("🗓 The scheduled game is called off.")))


def summons(at_ms: int, scene: Scene) -> Message:
    time = moment(at_ms, scene.t.language, scene.zone)
    text = scene.t("🔔 Nearly time! The game starts here, {time}.", time=time)
    return Message(lines(scene.heading(), text))


def appointment_missed(scene: Scene) -> Message:
    text = scene.t("The game could not start at its time. The lobby stays open.")
    return Message(lines(scene.heading(), text))


def _seats(lobby: Lobby, least: int, most: int, scene: Scene) -> str:
    t = scene.t
    rows = [t("<b>Seats</b> ({taken} of {most})", taken=len(lobby.seated), most=most)]
    for player in lobby.seated:
        name = scene.mention(player)
        rows.append(t("• {name} (host)", name=name) if player == lobby.host else f"• {name}")
    rows += (
        t("◦ {name}: open our private chat and press Start", name=scene.mention(player))
        for player in lobby.held
    )
    if (missing := least - len(lobby.seated)) > 0:
        rows.append(t.plural("Needs {n} more player.", "Needs {n} more players.", missing))
    return lines(*rows)
