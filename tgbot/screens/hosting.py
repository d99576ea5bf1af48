"""What the bot says around any running game: seats, reminders, pauses, the end."""

from collections.abc import Callable, Sequence

from engine.table import Player
from tgbot.screens import computers
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.game import AnyScreens
from tgbot.screens.hand import Prompt
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, Style, escape, in_rows, lines, paragraphs
from tgbot.screens.moments import Detail, moment
from tgbot.screens.names import tidy_name
from tgbot.screens.scene import Scene
from tgbot.service import notices


def notice(event: notices.HostingEvent, playing: bool, scene: Scene) -> Message | None:
    """Puts an event of hosting into words."""
    match event:
        case notices.Joined():
            return joined(event.player, scene)
        case notices.Left():
            return left(event.player, event.new_host, scene, kicked=event.kicked)
        case notices.WentAway():
            return went_away(event.player, scene, excused=event.excused)
        case notices.CameBack():
            return came_back(event.player, scene)
        case notices.Unreachable():
            return unreachable(event.player, scene)
        case notices.ComputerPassed():
            return computers.passed(event.player, event.word, scene)
        case notices.EndedEarly():
            return ended_early(event.player, event.name, scene)
        case notices.Gagged():
            return gagged(playing, scene)
    plain_ones: dict[type, Callable[[Scene], Message]] = {
        notices.Kicked: kicked,
        notices.Paused: paused,
        notices.Resumed: resumed,
        notices.BotRemoved: bot_removed,
    }
    draw = plain_ones.get(type(event))
    return draw(scene) if draw else None


def queued(until_ms: int, scene: Scene) -> Message:
    text = scene.t(
        "⏳ Many sprints are running just now, so yours waits for its turn. It starts at {time}, "
        "with its full time.",
        time=moment(until_ms, scene.t.language, scene.zone, Detail.SECONDS),
    )
    return _news(text, scene)


def joined(player: Player, scene: Scene) -> Message:
    return _news(scene.t("{name} joins the game.", name=scene.name(player)), scene)


def left(player: Player, new_host: Player | None, scene: Scene, *, kicked: bool = False) -> Message:
    t, name = scene.t, scene.name(player)
    news = (
        t("The host or an admin has taken {name} out of the game.", name=name)
        if kicked
        else t("{name} leaves the game.", name=name)
    )
    host = None if new_host is None else t("The host is now {name}.", name=scene.name(new_host))
    return _news(lines(news, host), scene)


def kicked(scene: Scene) -> Message:
    return _news(scene.t("The host or an admin has taken you out of this game."), scene)


def went_away(player: Player, scene: Scene, *, excused: bool = False) -> Message:
    t, name = scene.t, scene.name(player)
    if excused:
        return _news(t("{name} is away for now, so nobody waits for them.", name=name), scene)
    return _news(t("{name} seems to be away, so nobody waits for them.", name=name), scene)


def away(scene: Scene, *, too_few: Message | None = None) -> Message:
    """If the game now waits for players, that is said too, and offers its buttons."""
    t = scene.t
    text = t("💤 Two deadlines passed, so nobody waits for you now. Your points are safe.")
    back = [_control(t("I'm back"), scene, "back")]
    if too_few:
        return Message(lines(too_few.text, text), [back, *too_few.buttons])
    return Message(lines(scene.heading(), text), [back])


def came_back(player: Player, scene: Scene) -> Message:
    return _news(scene.t("{name} is back.", name=scene.name(player)), scene)


def unreachable(player: Player, scene: Scene) -> Message:
    text = scene.t(
        '{name}, I cannot write to you. Unblock me in <a href="{link}">our private chat</a> to '
        "get your moves. Until then, play goes on at each deadline.",
        name=scene.mention(player),
        link=scene.bot_link,
    )
    return _news(text, scene)


def reminder(screens: AnyScreens, scene: Scene, *, morning: bool) -> Message:
    t = scene.t
    first = min(scene.deadlines, key=lambda deadline: deadline.at_ms)
    kinds = sorted({deadline.kind for deadline in scene.deadlines})
    moves = t.listing([screens.move_name(kind, t) for kind in kinds])
    text = (
        t("☀️ Good morning! You still owe: {moves}.", moves=moves)
        if morning
        else t("⏰ Time is running out. You still owe: {moves}.", moves=moves)
    )
    return _news(
        lines(text, scene.until(first.move), t("/status sends your prompts again.")), scene
    )


def nudge(*, morning: bool, scene: Scene) -> str:
    """Why a hand comes again."""
    return scene.t("☀️ Good morning!") if morning else scene.t("⏰ Time is running out.")


def objection(text: str) -> str:
    """What was wrong with a typed text, as a note on the hand that follows it."""
    return f"⚠️ {text}"


def as_prompt(key: str, message: Message, scene: Scene) -> Prompt:
    """A message of hosting, to stand on a hand, which has its own heading."""
    return Prompt(key, message.text.removeprefix(scene.heading()).strip(), message.buttons)


def too_few(least: int, ends_ms: int, will_wait: bool, scene: Scene) -> Message:
    t = scene.t
    text = t(
        "Too few players are left: this game needs {least}. Unless enough come back or send /join "
        "by {time}, it ends with the present scores.",
        least=least,
        time=scene.moment(ends_ms),
    )
    buttons = [_control(t("End now"), scene, "quit")]
    if not will_wait:
        buttons.append(_control(t("Wait"), scene, "wait"))
    return Message(lines(scene.heading(), text), [buttons])


def paused(scene: Scene) -> Message:
    text = scene.t("⏸ Paused: all clocks stand still until /resume, or for seven days.")
    return _news(text, scene)


def resumed(scene: Scene) -> Message:
    return _news(scene.t("▶️ The clocks are running again. Nobody has lost any time."), scene)


def bot_removed(scene: Scene) -> Message:
    text = scene.t(
        "⏸ I was removed from the group, so the game is paused. "
        "Add me again within 30 days, and it goes on."
    )
    return _news(text, scene)


def gagged(playing: bool, scene: Scene) -> Message:
    text = scene.t(
        "I am not allowed to post in the group, or in the game's topic. "
        "Ask an admin to let me, then send /status there."
    )
    return _news(
        lines(text, scene.t("Meanwhile you can all play on here.") if playing else None), scene
    )


def set_aside(t: Translator) -> Message:
    return Message(
        t(
            "Sorry: a game of this group is damaged, and cannot go on. I have kept it for "
            "whoever runs this bot. /play starts a new one."
        )
    )


def confirm_skip(asker: Player, late: Sequence[Player], scene: Scene) -> Message:
    text = scene.t(
        "{name} asks to stop waiting for {late}. All that they owe would count as missed. "
        "Does another player agree?",
        name=scene.name(asker),
        late=scene.listing(late),
    )
    agree = _control(scene.t("Skip them"), scene, "skip")
    return Message(lines(scene.heading(), text), [[agree]])


def skipped(late: Sequence[Player], scene: Scene) -> Message:
    text = scene.t("Skipped the moves of {late}.", late=scene.listing(late))
    return _news(text, scene)


def choose_to_kick(players: Sequence[Player], scene: Scene) -> Message:
    buttons = [_control(scene.name(player), scene, "kick", player) for player in players]
    text = lines(scene.heading(), scene.t("Who should leave the game?"))
    return Message(text, [*in_rows(buttons, 2), [_control(scene.t("Cancel"), scene, "unkick")]])


def confirm_kick(player: Player, scene: Scene) -> Message:
    t = scene.t
    text = t("Take {name} out of the game?", name=scene.name(player))
    button = _control(t("Remove"), scene, "kicked", player, style="danger")
    return _confirm(text, button, "unkick", scene)


def confirm_end(playing: bool, scene: Scene) -> Message:
    t = scene.t
    text = t("End the game now, with the present scores?") if playing else t("Close this lobby?")
    button = _control(t("End it"), scene, "ended" if playing else "closed", style="danger")
    return _confirm(text, button, "unend", scene)


def confirm_quit(scene: Scene) -> Message:
    """For End now, which any player may press."""
    t = scene.t
    button = _control(t("End it"), scene, "quitted", style="danger")
    return _confirm(t("End the game now, with the present scores?"), button, "unquit", scene)


def ended_early(player: Player | None, name: str | None, scene: Scene) -> Message:
    """Whoever did it may be an admin with no seat, and an anonymous one has no name either."""
    t = scene.t
    who = scene.name(player) if player else escape(tidy_name(name or ""))
    text = t("{name} ends the game early.", name=who) if who else t("An admin ends the game early.")
    return _news(text, scene)


def result(body: str, group_id: str, scene: Scene) -> Message:
    again = Button(scene.t("🔁 Play again"), pack(Kind.AGAIN, group_id, scene.match_id))
    return Message(body, [[again]])


def standing(playing: bool, scene: Scene) -> str:
    """A game's line in a player's /status."""
    t = scene.t
    if not playing:
        state = t("In the lobby.")
    elif scene.paused:
        state = t("⏸ The game is paused.")
    elif owed := len(scene.deadlines):
        state = t.plural("You owe {n} move: see below.", "You owe {n} moves: see below.", owed)
    else:
        state = t("You owe no move.")
    return lines(scene.heading(), state)


def target_label(prompt: str, group_title: str) -> str:
    return f"{escape(tidy_name(group_title, 14))} · {prompt}" if group_title else prompt


def pass_on_label(t: Translator) -> str:
    return t("That was my story")


def question_label(question: str, t: Translator) -> str:
    return {
        "zone": t("🌍 Time zone"),
        "quiet": t("🌙 Quiet hours"),
        "schedule": t("🗓 Schedule"),
        "cards": t("🃏 The group's own cards"),
    }[question]


def confirm_draft(
    draft_id: str, text: str | None, targets: Sequence[tuple[str, str, str]], t: Translator
) -> Message:
    """Each target is a label, a match and a slot."""
    if text is None:
        quote = t("🎤 Your voice message")
    else:
        quote = escape(text if len(text) <= 300 else text[:299] + "…")
    ask = t("Send this? Press to confirm.") if len(targets) == 1 else t("What is this for?")
    rows = [
        [
            Button(
                f"✅ {label}" if len(targets) == 1 else label,
                pack(Kind.DRAFT, draft_id, match_id, slot),
                style="primary",
            )
        ]
        for label, match_id, slot in targets
    ]
    rows.append([Button(t("No, ignore it"), pack(Kind.DRAFT, draft_id))])
    return Message(paragraphs(f"<blockquote>{quote}</blockquote>", ask), rows)


def _news(text: str, scene: Scene) -> Message:
    return Message(lines(scene.heading(), text))


def _confirm(text: str, button: Button, cancel_verb: str, scene: Scene) -> Message:
    cancel = _control(scene.t("Cancel"), scene, cancel_verb)
    return Message(lines(scene.heading(), text), [[button, cancel]])


def _control(
    label: str, scene: Scene, verb: str, *arguments: object, style: Style | None = None
) -> Button:
    return Button(label, pack(Kind.CONTROL, scene.match_id, verb, *arguments), style=style)
