"""The owners' command. To anybody else it does not exist."""

from tgbot.chat.exchange import Exchange
from tgbot.screens import owners
from tgbot.service.owners.census import take_census
from tgbot.service.people.profile import Profile


async def overview(x: Exchange, profile: Profile) -> None:
    census = await take_census(x.session.survey, profile)
    x.show(owners.overview(census, profile.troubles, x.catalogue, x.t))
