import pytest

from engine.pacing import HOUR_MS, MINUTE_MS
from tests.support.endings import end_game
from tests.support.reading import at, posts, rings, saying, seats, text_of, times
from tgbot.playground.telegram import errors
from tgbot.service.groups import subscriptions


def invitation(person):
    return person.chat.with_button("Stop invitations")


@pytest.fixture
async def played(friends):
    """Ben, Cleo and Dev have ended a brisk game."""
    await friends.start("yesss", "Brisk", players=friends.people[1:])
    await end_game(friends)


@pytest.fixture
async def dev(friends):
    """He has sent /notify, and lives in London."""
    dev = friends.people[3]
    await friends.say(dev, "/timezone London")
    assert "Dev: I will invite you" in text_of(await friends.command(dev, "/notify"))
    return dev


async def open_lobby(friends, game="yesss", *choices):
    return await friends.lobby(game, *choices, players=friends.people[:1])


async def test_play_again_invites_the_last_players_who_join_in_private(friends, played):
    ada, ben, cleo, dev = friends
    await friends.press(cleo, "Play again")
    lobby = friends.group.messages[-1]
    assert not invitation(ada) and not invitation(cleo)
    for guest in (ben, dev):
        message = invitation(guest)
        assert message.rang and all(word in message.text for word in ("Friends", "Cleo", "Brisk"))
        await friends.press(guest, "Join", message)
        assert "You have a seat" in message.text and not message.buttons
    assert seats(lobby) == ["Cleo (host)", "Ben", "Dev"]


async def test_joining_in_the_group_settles_the_invitation_too(friends, dev):
    lobby = await open_lobby(friends)
    message = invitation(dev)
    await friends.press(dev, "Join", lobby)
    assert "You have a seat" in message.text and not message.buttons


async def test_notify_invites_to_each_new_lobby_until_it_is_sent_again(friends, dev):
    for game in ("yesss", "sprint"):
        await open_lobby(friends, game)
    assert len(saying(dev.chat, "Ada has opened a lobby")) == 2
    assert "no longer" in text_of(await friends.command(dev, "/notify"))
    await friends.command(friends.people[0], "/end yesss")
    await friends.press(friends.people[0], "End it")
    seen = dev.chat.last_message_id
    await open_lobby(friends, "yeahnope")
    assert not posts(dev.chat, seen)


async def test_a_subscriber_who_played_gets_one_invitation_and_none_to_their_own(
    friends, played, dev
):
    await friends.press(friends.people[1], "Play again")
    await friends.lobby("sprint", players=[dev])
    assert len(saying(dev.chat, "Will you play?")) == 1


async def test_lobbies_opened_over_and_over_ring_once_an_hour(friends, stack, dev):
    for wait_ms in (0, 0, HOUR_MS, 0):
        await stack.advance(wait_ms)
        await open_lobby(friends)
        await end_game(friends)
    assert [m.rang for m in saying(dev.chat, "no longer stands")] == [True, False, True, False]


async def test_no_invitation_rings_in_quiet_hours(friends, stack, played, dev):
    ben, cleo = friends.people[1:3]
    await friends.say(cleo, "/timezone London")
    await stack.advance_to(at("07 23:30"))
    await friends.press(ben, "Play again")
    assert invitation(cleo).silent and invitation(dev).silent


async def test_the_stop_button_ends_every_kind_until_notify(friends, played, dev):
    ben = friends.people[1]
    await friends.press(ben, "Play again")
    message = invitation(dev)
    await friends.press(dev, "Stop invitations", message)
    assert "No more invitations" in message.text and not message.buttons

    await end_game(friends)
    await friends.press(ben, "Play again")
    assert not invitation(dev) and invitation(friends.people[2])
    await friends.command(dev, "/notify")
    await open_lobby(friends, "sprint")
    assert invitation(dev)


@pytest.mark.parametrize("told", [True, False], ids=["with a notice", "unnoticed"])
async def test_no_invitation_reaches_somebody_who_has_left_the_group(
    friends, stack, played, dev, told
):
    await friends.group.leave(dev, tell=told)
    seen = dev.chat.last_message_id
    await friends.press(friends.people[1], "Play again")
    await friends.press(friends.people[1], "Slow")
    assert invitation(friends.people[2])
    await end_game(friends)
    assert not posts(dev.chat, seen)
    [group] = await stack.documents("group")
    assert "subscribers" not in group


async def test_an_invitation_is_no_use_after_leaving_the_group(friends, dev):
    lobby = await open_lobby(friends)
    await friends.group.leave(dev, tell=False)
    assert "no longer in that group" in (await friends.press(dev, "Join", invitation(dev))).toast
    assert seats(lobby) == ["Ada (host)"]


async def test_only_the_invited_can_join_in_private(friends, stack, dev):
    lobby, cleo = await open_lobby(friends), friends.people[2]
    press = await cleo.forge(cleo.chat.messages[-1], invitation(dev).button("Join").callback_data)
    await stack.settle()
    assert "no longer stands" in press.toast and seats(lobby) == ["Ada (host)"]


async def test_a_group_that_hides_its_members_gets_invitations_once_the_bot_is_admin(friends, dev):
    cleo, friends.group.hides_members = friends.people[2], True
    assert "once I am an admin" in text_of(await friends.command(cleo, "/notify"))
    await open_lobby(friends)
    assert not invitation(dev)
    friends.group.bot_status = "administrator"
    await open_lobby(friends, "sprint")
    assert invitation(dev) and not invitation(cleo)


async def test_the_lobby_says_what_it_could_not_send_and_sends_it_as_an_admin(friends, played):
    _, ben, cleo, dev = friends
    friends.group.hides_members = True
    await friends.press(ben, "Play again")
    lobby = friends.group.with_button("Join")
    assert "could not send: 2" in lobby.text and "admin" in lobby.text
    await friends.press(cleo, "Join", lobby)
    await friends.press(ben, "Slow", lobby)
    assert "could not send: 1" in lobby.text and not invitation(dev)

    await friends.group.add_bot(admin=True, notice=False)
    await friends.stack.settle()
    assert invitation(dev).rang and "could not send" not in lobby.text


async def test_the_lobby_says_nothing_of_a_leaver_or_a_deleted_account(friends, played):
    _, ben, cleo, dev = friends
    await friends.group.leave(cleo, tell=False)
    dev.deactivate()
    await friends.press(ben, "Play again")
    assert "could not send" not in friends.group.with_button("Join").text


async def test_play_again_in_private_is_no_use_after_leaving_the_group(friends, played):
    dev, seen = friends.people[3], friends.group.last_message_id
    await friends.group.leave(dev, tell=False)
    press = await friends.press(dev, "Play again", dev.chat.with_button("Play again"))
    assert "no longer in that group" in press.toast
    assert not posts(friends.group, seen) and not invitation(friends.people[1])


async def test_an_invitation_waits_while_telegram_does_not_say_who_is_a_member(friends, stack, dev):
    stack.telegram.faults.fail_next("getChatMember", errors.BAD_GATEWAY)
    lobby = await open_lobby(friends)
    await stack.advance(MINUTE_MS)
    assert invitation(dev).sent_ms - lobby.sent_ms >= 30_000


async def test_an_invitation_follows_the_time_and_lapses_with_the_lobby(friends, dev):
    ada, ben, cleo, _ = friends
    await friends.say(ada, "/timezone London")
    lobby = await friends.lobby("yesss", "Schedule", players=[ada, ben, cleo])
    message = invitation(dev)
    await friends.say(ada, "Friday 19:00")
    assert times(message) == [at("11 19:00")]
    await friends.press(ada, "Start", lobby)
    assert "under way" in message.text and not message.buttons
    assert rings(dev.chat) == [message]


async def test_notify_leads_a_newcomer_to_the_private_chat(friends, stack):
    eve = stack.telegram.user("Eve")
    await friends.group.join(eve)
    (answer,) = await friends.command(eve, "/notify")
    await eve.open_link(answer.buttons[0].url)
    await open_lobby(friends)
    assert saying(eve.chat, "invitations will come here") and invitation(eve)
    assert not stack.telegram.refused


async def test_notify_has_a_limit_and_is_for_the_group(friends, dev, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_SUBSCRIBERS", 1)
    assert "the limit" in text_of(await friends.command(friends.people[1], "/notify"))
    assert "in a group" in text_of(await friends.say(dev, "/notify"))
