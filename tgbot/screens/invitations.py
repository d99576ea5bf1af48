"""What somebody with no seat is told: invitations, and what they can do at a full table."""

from tgbot.screens import guide, lobby
from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.game import AnyScreens
from tgbot.screens.language import Translator
from tgbot.screens.message import Button, Message, lines, paragraphs
from tgbot.screens.moments import Detail, moment
from tgbot.screens.replies import Reply
from tgbot.screens.scene import Scene
from tgbot.service.match.lobby import Cause, Terms


def invitation(
    terms: Terms,
    host: str | None,
    group_id: str,
    screens: AnyScreens,
    scene: Scene,
    *,
    playing: bool,
) -> Message:
    """The scene is the group's, in the reader's language and zone."""
    t, zone = scene.t, scene.zone
    starts = kept = None
    if terms.scheduled_ms and not playing:
        starts = t(
            "🗓 Starts {time}", time=moment(terms.scheduled_ms, t.language, zone, Detail.DATE)
        )
    if terms.kept_until_ms:
        kept = t(
            "🪑 A seat is kept for you until {time}",
            time=moment(terms.kept_until_ms, t.language, zone),
        )
    pace = None if screens.game.policies.one_clock else lobby.pace_line(terms.pace, t)
    join = lobby.button(t("🙋 Join"), scene, "join", style="primary")
    stop = Button(t("🔕 Stop invitations"), pack(Kind.INVITATIONS, group_id, "stop"))
    # Its reader may never see the lobby, which says what the game is and whom it is for.
    text = paragraphs(
        lines(_heading(scene), screens.blurb(t)),
        lines(_lead(terms, host, playing, t), starts, pace, kept),
    )
    return Message(text, [[join], [stop]])


def lapsed(scene: Scene | None, t: Translator, *, playing: bool, stopped: bool) -> Message:
    """What an invitation says once it no longer stands. With no scene, the match is gone."""
    if stopped:
        text = Reply.INVITATIONS_STOPPED.say(t)
    elif playing:
        text = t("This game is under way. To come in late, send /join in the group.")
    else:
        text = Reply.NOT_INVITED.say(t)
    return Message(lines(_heading(scene) if scene else None, text))


def started_full(screens: AnyScreens, scene: Scene, *, has_topics: bool) -> Message:
    text = table_full(screens, scene.t, has_button=False, has_topics=has_topics)
    return Message(lines(_heading(scene), text))


def subscribed(name: str, link: str | None, t: Translator) -> Message:
    """The link is for somebody whose private chat is not open."""
    text = t(
        "🔔 {name}: I will invite you in private to each new lobby here. /notify again stops that.",
        name=name,
    )
    if link is None:
        return Message(text)
    return guide.private_link(lines(text, t("First, press Start in our private chat.")), link, t)


def unsubscribed(name: str, t: Translator) -> Message:
    return Message(t("🔕 {name}: I will no longer tell you of new lobbies here.", name=name))


def table_full(screens: AnyScreens, t: Translator, *, has_button: bool, has_topics: bool) -> str:
    """It fits a toast. `has_button` tells whether its reader can see Next game."""
    parts = [
        Reply.TABLE_FULL.say(t, limit=screens.game.max_players),
        t("Next game gets you the next free seat, or the next game.")
        if has_button
        else t("/join in the group lets you wait for the next one."),
        screens.for_onlookers(t),
        t("Or open a table in another topic.") if has_topics else None,
    ]
    return " ".join(filter(None, parts))


def _lead(terms: Terms, host: str | None, playing: bool, t: Translator) -> str:
    match terms.cause:
        case Cause.NEXT if playing:
            return t("A seat has come free, and you can come in now.")
        case Cause.NEXT:
            return t("You were in line for a seat, and it is your turn.")
        case Cause.NIGHT if terms.scheduled_ms:
            return t("🔁 Game night is coming up. Will you play?")
        case Cause.AGAIN if host:
            return t("{name} asks for another game. Will you play?", name=host)
        case Cause.NOTIFY if host:
            return t("{name} has opened a lobby. Will you play?", name=host)
    return t("A lobby is open. Will you play?")


def _heading(scene: Scene) -> str:
    return scene.heading(scene.group)
