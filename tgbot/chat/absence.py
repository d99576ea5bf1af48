"""/away, and the way back."""

from tgbot.chat.exchange import Exchange
from tgbot.screens import absence
from tgbot.screens.replies import Reply
from tgbot.service.match.absence import ComeBackEverywhere, GoAway
from tgbot.service.people.profile import Profile


async def go_away(x: Exchange) -> None:
    await x.do(GoAway())
    await recall(x, await x.session.profile())


async def recall(x: Exchange, profile: Profile) -> None:
    """Name the games in which this person has chosen to be away, if there are any."""
    headings = [
        x.scene(table, player).heading()
        for table, player in await x.session.places_of(profile)
        if table.open and table.roster.seat_of(x.user_id) and table.roster.members[player].excused
    ]
    if headings:
        x.send(absence.away(headings, x.t))


async def come_back(x: Exchange) -> None:
    await x.do(ComeBackEverywhere())
    x.reply(Reply.WELCOME_BACK)
    x.show(absence.back(x.t))
