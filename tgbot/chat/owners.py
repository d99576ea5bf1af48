"""The owners' command and buttons, which do not exist for anybody else; and groups that wait."""

from engine.pacing import MINUTE_MS
from tgbot.chat.exchange import Exchange
from tgbot.requests import Command, Tap
from tgbot.screens import admission as screens
from tgbot.screens import guide, owners
from tgbot.screens.guide import Menu
from tgbot.screens.replies import Reply
from tgbot.service.groups import admission
from tgbot.service.groups.group import Admission, Group
from tgbot.service.owners.census import take_census
from tgbot.service.owners.figures import GroupState
from tgbot.service.owners.groups import ListGroups, LookAtGroup
from tgbot.service.people.profile import Profile


async def overview(x: Exchange, profile: Profile) -> None:
    census = await take_census(x.session.survey, profile)
    x.show(owners.overview(census, profile.troubles, x.catalogue, x.t))


async def list_groups(x: Exchange, page: int) -> None:
    x.show(screens.group_list(await x.do(ListGroups()), page, x.t))


async def decide(x: Exchange, command: LookAtGroup) -> None:
    group = await x.do(command)
    if group and group.state is GroupState.SERVED and type(command) is not LookAtGroup:
        x.show(screens.allowed(group, x.t))
    else:
        x.show(screens.group_card(group, x.t))


async def keep_out(x: Exchange, group: Group) -> None:
    """All that a group gets while it waits, or once it has been sent away."""
    request, waits = x.request, group.admission is Admission.WAITING
    if isinstance(request, Tap):
        x.answer(screens.wait(x.t).text if waits else Reply.BOT_REMOVED.say(x.t))
    elif waits and isinstance(request, Command) and _is_ours(x, request):
        await admission.ask_owners(x.session, group, x.person)
        # The link that adds the bot sends /start right after the group was told.
        if request.name != "start" or x.now_ms > (group.greeted_ms or 0) + MINUTE_MS:
            admission.tell_to_wait(x.session, group, x.topic)


def _is_ours(x: Exchange, command: Command) -> bool:
    names = (name for name, _ in guide.commands(Menu.ADMINS, x.catalogue, x.t))
    return command.addressed or command.name in ("start", *names)
