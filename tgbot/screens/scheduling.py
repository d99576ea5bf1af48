"""A game at a set time, as its host chooses it and as each player is told of it."""

from collections.abc import Mapping

from tgbot.screens.language import Translator
from tgbot.screens.lobby import button, weekly_button
from tgbot.screens.message import Message, in_rows, lines, paragraphs
from tgbot.screens.moments import Detail, moment, time_label, weekday_label
from tgbot.screens.replies import Reply
from tgbot.screens.scene import Scene
from tgbot.typed.starts import FURTHEST_DAYS, StartFault

_FAULTS = {
    StartFault.UNREADABLE: Reply.TIME_UNREADABLE,
    StartFault.PAST: Reply.TIME_PAST,
    StartFault.TOO_FAR: Reply.TIME_TOO_FAR,
    StartFault.NO_TIME_OF_DAY: Reply.TIME_OF_DAY_MISSING,
    StartFault.WRONG_WEEKDAY: Reply.WRONG_WEEKDAY,
    StartFault.NO_SUCH_DATE: Reply.NO_SUCH_DATE,
    StartFault.SKIPPED_TIME: Reply.TIME_SKIPPED,
}


def offer_times(times_ms: Mapping[int, int], scene: Scene, *, scheduled: bool) -> Message:
    """Each time comes with the number of those seated who would be asleep."""
    t = scene.t
    if any(times_ms.values()):
        lead = t("All this week, somebody seated is always asleep. These times are the least bad.")
    else:
        lead = t("As far as I know, everybody seated is awake at these times.")
    buttons = [
        button(f"{n}. {weekday_label(at_ms, t.language, scene.zone)}", scene, "at", at_ms // 1000)
        for n, at_ms in enumerate(times_ms, 1)
    ]
    listed = (
        f"{n}. {_time(at_ms, scene)}" + (" " + t("🌙 {count} asleep", count=asleep)) * bool(asleep)
        for n, (at_ms, asleep) in enumerate(times_ms.items(), 1)
    )
    ask = t("Press one, or type your own, such as Friday 19:00.")
    drop = [[button(t("No fixed time"), scene, "untimed")]] if scheduled else []
    text = paragraphs(lines(scene.heading(), lead), lines(*listed), ask)
    return Message(text, [*in_rows(buttons, 2), *drop])


def show_back(times_ms: Mapping[int, int], scene: Scene) -> Message:
    """What a typed time was taken for, to be confirmed by a tap."""
    t = scene.t
    if len(times_ms) == 1:
        ask = t("Press this time to schedule it, or type another.")
    else:
        ask = t("Which do you mean?")
    listed = (
        lines(f"{n}. {_time(at_ms, scene)}", _sleepers(asleep, t))
        for n, (at_ms, asleep) in enumerate(times_ms.items(), 1)
    )
    rows = [
        [button(f"{n}. {time_label(at_ms, t.language, scene.zone)}", scene, "at", at_ms // 1000)]
        for n, at_ms in enumerate(times_ms, 1)
    ]
    return Message(paragraphs(lines(scene.heading(), ask), lines(*listed)), rows)


def fault(why: StartFault, t: Translator) -> str:
    return _FAULTS[why].say(t, days=FURTHEST_DAYS)


def scheduled(asleep: int, scene: Scene, *, is_night: bool, every_week: bool | None) -> Message:
    """It names no time, which may move: the appointment that follows it does."""
    t = scene.t
    later = {
        True: t("🔁 The game night moves with it, every week."),
        False: t("🔁 Only this game moves. The later ones keep their time."),
        None: None,
    }[every_week]
    text = lines(Reply.SCHEDULED.say(t), _sleepers(asleep, t), later)
    return Message(text, [] if is_night else [[weekly_button(scene)]])


def unchanged(at_ms: int, scene: Scene) -> Message:
    return Message(scene.t("That is the time already: {time}", time=_time(at_ms, scene)))


def appointment(at_ms: int, scene: Scene, *, moved: bool, accepted: bool, rung: bool) -> Message:
    t = scene.t
    text = lines(
        scene.heading(),
        t("<b>The time has moved.</b>") if moved else None,
        t("🗓 Starts {time}", time=_time(at_ms, scene)),
        t("✅ You are in.")
        if accepted
        else t("Can you make it? Your seat stays unless you leave."),
        t("I will ring you five minutes before.")
        if rung
        else t("I will not ring you in your quiet hours."),
    )
    # I'm in stays where it is, so that a second tap does not land on Leave.
    label = "✓ " * accepted + t("I'm in")
    agree = button(label, scene, "in", at_ms // 1000, style=None if accepted else "success")
    return Message(text, [[agree, button(t("Leave"), scene, "leave")]])


def void_appointment(scene: Scene) -> Message:
    return _news(scene.t("🗓 The time that stood here no longer holds."), scene)


def called_off(scene: Scene) -> Message:
    return _news(scene.t("🗓 The scheduled game is called off."), scene)


def time_dropped(scene: Scene) -> Message:
    return _news(scene.t("🗓 The time is called off. The lobby stays open, with your seat."), scene)


def summons(at_ms: int, call_for_players: str | None, scene: Scene) -> Message:
    time = moment(at_ms, scene.t.language, scene.zone)
    text = scene.t("🔔 Nearly time! The game starts here, {time}.", time=time)
    return _news(lines(text, call_for_players), scene)


def missed(too_few: bool, scene: Scene) -> Message:
    t = scene.t
    if too_few:
        return _news(t("Too few came, so the game could not start. The lobby stays open."), scene)
    return _news(t("The game could not start at its time. The lobby stays open."), scene)


def _sleepers(count: int, t: Translator) -> str | None:
    return t("🌙 {count} of those seated would be asleep.", count=count) if count else None


def _time(at_ms: int, scene: Scene) -> str:
    return moment(at_ms, scene.t.language, scene.zone, Detail.DATE)


def _news(text: str, scene: Scene) -> Message:
    return Message(lines(scene.heading(), text))
