"""What each button leads to."""

from tgbot.chat import (
    absence,
    buttons,
    computers,
    controls,
    crowd,
    decks,
    drafts,
    hands,
    invitations,
    lobbies,
    moves,
    nights,
    owners,
    people,
    slash,
)
from tgbot.chat.exchange import Exchange
from tgbot.requests import Tap
from tgbot.screens.message import Message
from tgbot.screens.replies import Reply
from tgbot.service.computers.alone import PlayAlone
from tgbot.service.erasure import ForgetMe
from tgbot.service.groups.decks import AddCards
from tgbot.service.groups.nights import StopNight
from tgbot.service.groups.settings import Configure
from tgbot.service.groups.subscriptions import StopInvitations
from tgbot.service.match.absence import ComeBackEverywhere
from tgbot.service.match.applause import Applaud
from tgbot.service.match.opening import OpenLobby, PlayAgain
from tgbot.service.owners.groups import LookAtGroup
from tgbot.service.people.settings import SetLanguage, SetQuietHours, SetZone
from tgbot.service.refusals import Refused, Why


async def press(x: Exchange, pressed: buttons.Pressed | None) -> None:
    if isinstance(pressed, buttons.Move):
        await moves.tap(x, pressed)
        return
    if isinstance(pressed, buttons.OpenTap):
        await crowd.tap(x, pressed)
        return
    if (x.box is None and x.place is None) or (x.place and isinstance(pressed, buttons.Private)):
        raise Refused(Why.STALE_BUTTON)
    match pressed:
        case buttons.Control():
            await controls.tap(x, pressed)
        case buttons.UseHand():
            await hands.tap(x, pressed)
        case Applaud():
            await moves.applaud(x, pressed)
        case OpenLobby():
            await lobbies.open_lobby(x, pressed)
        case PlayAgain():
            await lobbies.play_again(x, pressed)
        case PlayAlone():
            await computers.play_alone(x, pressed)
        case StopInvitations():
            await invitations.stop(x, pressed)
        case buttons.StopWeekly(StopNight(game)) if game in x.catalogue:
            await nights.stop(x, pressed)
        case Configure():
            await slash.configure(x, pressed)
        case buttons.ShowRules(game) if game in x.catalogue:
            slash.show_rules(x, game, [])
        case buttons.Cancel() if isinstance(x.request, Tap) and x.request.message_id:
            x.show(Message(Reply.CANCELLED.say(x.chat_t)))
        case ComeBackEverywhere():
            await absence.come_back(x)
        case ForgetMe():
            await people.forget(x)
        case buttons.Ask(question):
            await people.ask(x, question)
        case SetZone():
            await people.set_zone(x, pressed)
        case SetQuietHours():
            await people.set_quiet_hours(x, pressed)
        case SetLanguage():
            await people.set_language(x, pressed)
        case buttons.UseDraft():
            await drafts.confirm(x, pressed)
        case buttons.UseDeck():
            await decks.tap(x, pressed)
        case AddCards():
            await decks.add(x, pressed)
        case buttons.ShowGroups(page):
            await owners.list_groups(x, page)
        case LookAtGroup():
            await owners.decide(x, pressed)
        case _:
            raise Refused(Why.STALE_BUTTON)
