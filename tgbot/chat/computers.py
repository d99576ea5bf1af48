"""Playing alone with the computer, as the private chat sees it."""

from tgbot.chat.exchange import Exchange
from tgbot.screens import guide, hosting
from tgbot.screens.replies import Reply
from tgbot.service.computers import alone
from tgbot.service.computers.alone import PlayAlone
from tgbot.service.people.presence import Arrive
from tgbot.service.people.profile import Profile


async def play_alone(x: Exchange, command: PlayAlone) -> None:
    # A tap, unlike a message, has not yet shown that their chat is open.
    await x.do(Arrive())
    playing = await x.do(command)
    x.subject = playing.match_id
    if not playing.is_new:
        x.reply(Reply.STILL_PLAYING)


async def ask_to_end(x: Exchange, profile: Profile) -> None:
    """/end in private. A group's game is ended in its group."""
    tables = await alone.games_of(x.session, profile)
    if not tables:
        x.send(guide.with_add_link(Reply.GROUP_ONLY.say(x.t), x.bot_link, x.t))
    elif len(tables) > 1:
        choices = [(x.screens(table).title(x.t), table.id) for table in tables]
        x.send(guide.which_game(choices, "end", x.t))
    else:
        x.subject = tables[0].id
        x.send(hosting.confirm_end(True, x.scene(tables[0], tables[0].roster.host)))
