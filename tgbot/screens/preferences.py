"""A person's settings, and a group's."""

from collections.abc import Sequence
from datetime import datetime

from engine.pacing import Hours, Pace, tzinfo_of
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.language import LANGUAGES, Translator
from tgbot.screens.lobby import pace_line, pace_name
from tgbot.screens.message import Button, Message, Rows, escape, in_rows, lines, paragraphs
from tgbot.screens.moments import clock_time
from tgbot.typed.zones import zone_label


def ask_zone(hours: Hours, now_ms: int, t: Translator) -> Message:
    return Message(
        paragraphs(
            _zone_line(hours, now_ms, t) if hours.zone else None,
            t(
                "🌍 <b>Where are you?</b> Type a city (Tokyo), an offset (UTC+2) or the time on "
                "your clock (14:30). Then I won't ring at night, and your deadlines will wait "
                "while you sleep. The group is never told."
            ),
        )
    )


def choose_zone(zones: Sequence[str], now_ms: int, t: Translator) -> Message:
    rows = [
        [
            Button(
                f"{_local_time(zone, now_ms)} · {escape(zone_label(zone, t.language, now_ms))}",
                pack(Kind.PROFILE, "-", "zone", zone),
            )
        ]
        for zone in zones
    ]
    return Message(t("Which is yours? If none is, type a big city near you."), rows)


def zone_set(hours: Hours, now_ms: int, t: Translator) -> Message:
    change = t("/timezone and /quiet change these.")
    fixed = None
    if hours.zone and "/" not in hours.zone:
        fixed = t("If your clocks change in summer, give me a city instead, and I will follow.")
    return Message(lines(_zone_line(hours, now_ms, t), _quiet_line(hours, t), change, fixed))


def ask_quiet(hours: Hours, t: Translator) -> Message:
    ask = t(
        "In your quiet hours I don't ring, and your deadlines wait. "
        "Type new ones, such as 22:30-07:00, or off."
    )
    return Message(paragraphs(_quiet_line(hours, t), ask))


def choose_quiet(choices: Sequence[tuple[int, int]], t: Translator) -> Message:
    """Each button carries its hours as text, and pressing it is the same as typing that."""
    spans = [f"{clock_time(start)}-{clock_time(end)}" for start, end in choices]
    rows = [
        [Button(span.replace("-", "–"), pack(Kind.PROFILE, "-", "quiet", span))] for span in spans
    ]
    return Message(
        t("Which hours do you mean? If none fit, type others, such as 23:00-07:00."), rows
    )


def quiet_set(hours: Hours, t: Translator) -> Message:
    missing = None if hours.zone else t("They apply once you give me your /timezone.")
    return Message(lines(_quiet_line(hours, t), missing))


def own_settings(hours: Hours, now_ms: int, t: Translator) -> Message:
    text = lines(
        t("<b>Your settings</b>"),
        _language_line(t),
        _zone_line(hours, now_ms, t),
        _quiet_line(hours, t),
    )
    change = [
        Button(t("🌍 Time zone"), pack(Kind.PROFILE, "-", "ask", "zone")),
        Button(t("🌙 Quiet hours"), pack(Kind.PROFILE, "-", "ask", "quiet")),
    ]
    return Message(text, [*_languages(Kind.PROFILE, t), change])


def group_settings(pace: Pace, bold: bool, t: Translator) -> Message:
    def button(label: str, value: str, chosen: bool) -> Button:
        return Button("✓ " * chosen + label, pack(Kind.SETTINGS, "-", "set", value))

    text = lines(
        t("<b>This group's settings</b>"),
        _language_line(t),
        pace_line(pace, t),
        t("🃏 <b>Bold</b>: adds embarrassing and romantic cards")
        if bold
        else t("🃏 <b>Friendly</b>: cards that suit colleagues and family"),
        "",
        t("Pace and deck apply to new games. The deck is for games with cards."),
    )
    paces = [button(pace_name(each, t), each, each is pace) for each in Pace]
    decks = [button(t("Friendly"), "friendly", not bold), button(t("Bold"), "bold", bold)]
    return Message(text, [*_languages(Kind.SETTINGS, t), *in_rows(paces, 2), decks])


def _languages(kind: Kind, t: Translator) -> Rows:
    buttons = [
        Button("✓ " * (code == t.language) + name, pack(kind, "-", "set", code))
        for code, name in LANGUAGES.items()
    ]
    return in_rows(buttons, 3)


def _language_line(t: Translator) -> str:
    return t("🗣 Language: {language}", language=LANGUAGES[t.language])


def _zone_line(hours: Hours, now_ms: int, t: Translator) -> str:
    if hours.zone is None:
        return t("🌍 Time zone: not given")
    zone = escape(zone_label(hours.zone, t.language, now_ms))
    time = _local_time(hours.zone, now_ms)
    return t("🌍 Time zone: {zone}, where it is now {time}", zone=zone, time=time)


def _quiet_line(hours: Hours, t: Translator) -> str:
    if hours.quiet_from_min == hours.quiet_until_min:
        return t("🌙 Quiet hours: none")
    start, end = clock_time(hours.quiet_from_min), clock_time(hours.quiet_until_min)
    return t("🌙 Quiet hours: {start}–{end}", start=start, end=end)


def _local_time(zone: str, now_ms: int) -> str:
    return f"{datetime.fromtimestamp(now_ms // 1000, tzinfo_of(zone)):%H:%M}"
