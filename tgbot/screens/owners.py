"""What the bot's owners see: its figures and its troubles."""

from collections.abc import Collection

from tgbot.screens.admission import groups_button
from tgbot.screens.game import Catalogue
from tgbot.screens.language import Translator
from tgbot.screens.message import Message, escape, lines, paragraphs
from tgbot.service.notices import Alert, Trouble
from tgbot.service.owners.figures import DAYS, Census


def own_id(user_id: int, t: Translator) -> Message:
    return Message(t("Your Telegram id is <code>{id}</code>.", id=user_id))


def with_owners_help(page: Message, t: Translator) -> Message:
    more = t("You run this bot: /owner shows its people, groups and games.")
    return Message(paragraphs(page.text, more), page.buttons)


def overview(
    census: Census, troubles: Collection[str], catalogue: Catalogue, t: Translator
) -> Message:
    now = lines(
        t("<b>Now</b>"),
        t("People: {all} · in a game: {playing}", all=census.people, playing=census.people_playing),
        t(
            "Groups: {all} · with a game: {playing}",
            all=census.groups,
            playing=census.groups_playing,
        ),
        t(
            "Games: {playing} · lobbies: {lobbies}",
            playing=census.playing.total(),
            lobbies=census.lobbies,
        ),
    )
    lately = lines(
        t("<b>Last {days} days</b>", days=DAYS),
        t("People: {count}", count=census.people_active),
        t("Groups: {count}", count=census.groups_active),
        t(
            "Games started: {started} · finished: {finished}",
            started=census.started.total(),
            finished=census.finished.total(),
        ),
        *(
            f"• {screens.title(t)} · {census.started[key]}"
            for key, screens in catalogue.items()
            if census.started[key]
        ),
    )
    warnings = lines(*(_heading(trouble, t) for trouble in Trouble if trouble in troubles))
    return Message(paragraphs(warnings, now, lately), [[groups_button(t)]])


def alert(event: Alert, t: Translator) -> Message:
    match event.trouble:
        case Trouble.WORKER:
            advice = t(
                "Deadlines, reminders and the computer's moves wait until it runs. "
                "Start <code>yesnope-worker</code>, or restart <code>yesnope</code>."
            )
        case Trouble.BACKLOG:
            advice = t("Messages have waited for over five minutes, or a timer keeps failing.")
        case Trouble.BACKUP if event.detail:
            advice = lines(t("It is tried again each hour."), f"<i>{escape(event.detail)}</i>")
        case Trouble.BACKUP:
            advice = t("None has been made for two days.")
        case Trouble.DISK:
            advice = t(
                "Free space: {percent}%. Make room: on a full disk, no move can be stored.",
                percent=event.detail,
            )
    more = t("<code>yesnope doctor</code> tells more. I say this once, however long it lasts.")
    return Message(paragraphs(lines(_heading(event.trouble, t), advice), more))


def _heading(trouble: Trouble, t: Translator) -> str:
    headings = {
        Trouble.WORKER: t("The worker has stopped."),
        Trouble.BACKLOG: t("The backlog is stuck."),
        Trouble.BACKUP: t("The daily backup has failed."),
        Trouble.DISK: t("The disk is filling up."),
    }
    return f"⚠️ <b>{headings[trouble]}</b>"
