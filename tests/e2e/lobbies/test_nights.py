from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.endings import end_game
from tests.support.friends import Friends
from tests.support.reading import at, posts, rings, saying, seats, text_of, times
from tests.support.sprint import Sprint
from tests.support.transcript import assert_transcript, transcript

WEEK_MS = 7 * DAY_MS
FRIDAY_MS = at("11 19:00")


def london(text):
    local = datetime.fromisoformat(f"2030-{text}").replace(tzinfo=ZoneInfo("Europe/London"))
    return int(local.timestamp()) * 1000


def invitation(person):
    return person.chat.with_button("Stop invitations")


async def make_weekly(friends, players, game="sprint", typed="Friday 19:00"):
    await friends.say(players[0], "/timezone London")
    lobby = await friends.lobby(game, "Schedule", players=players)
    await friends.say(players[0], typed)
    await friends.press(players[0], "Every week")
    return lobby


async def play(friends, players, at_ms):
    await friends.stack.advance_to(at_ms)
    sprint = Sprint(friends, players)
    for person in players:
        await friends.press(person, "Ready")
    await sprint.run_out()
    assert sprint.result


async def go_down(stack, ms):
    await stack.stop_bot()
    await stack.jump(ms, outage=True)
    await stack.start_bot()
    await stack.settle()


@pytest.fixture
async def night(friends):
    """Ben hosts a sprint on Fridays at 19:00, and has played the first with Cleo."""
    players = friends.people[1:3]
    await make_weekly(friends, players)
    await play(friends, players, FRIDAY_MS)


async def second_lobby(friends):
    await friends.stack.advance_to(FRIDAY_MS + 6 * DAY_MS + MINUTE_MS)
    return friends.group.with_button("Join")


async def test_five_weeks_across_summer_time_with_a_restart_and_an_outage(make_stack):
    """New York's clocks go forward on 10 March, and London's on the 31st."""
    stack = await make_stack(start_ms=london("03-04 12:00"))
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    await friends.say(ben, "/timezone New York")
    await make_weekly(friends, [ada, ben])
    await play(friends, [ada, ben], london("03-08 19:00"))

    players, in_new_york = [ada, ben], []
    for day in ("03-15", "03-22", "03-29", "04-05"):
        at_ms = london(f"{day} 19:00")
        await stack.advance_to(at_ms - DAY_MS - MINUTE_MS)
        assert not friends.group.with_button("Join")
        if day == "03-15":
            await go_down(stack, 0)
        await stack.advance(2 * MINUTE_MS)
        lobby = friends.group.with_button("Join")
        assert times(lobby)[0] == at_ms and lobby.silent
        assert [person for person in friends if invitation(person)] == players
        in_new_york.append(invitation(ben).text.rpartition(", ")[2])
        for person in reversed(players):
            await friends.press(person, "Join", invitation(person))
        assert "Ada (host) ✅" in seats(lobby)

        if day == "03-22":
            await friends.press(cleo, "Join", lobby)
            players = [ada, ben, cleo]
            await stack.advance_to(at_ms - HOUR_MS)
            await go_down(stack, 3 * HOUR_MS)
            assert all(saying(person.chat, "could not start at its time") for person in friends)
            assert not ada.chat.with_button("Ready")
        else:
            await play(friends, players, at_ms)
    assert in_new_york == ["15:00", "15:00", "15:00", "14:00"]
    assert len(saying(friends.group, "Started with")) == 4
    assert times((await friends.command(cleo, "/status"))[0]) == [london("04-12 19:00")]


async def test_its_lobby_says_so_if_telegram_lets_it_invite_nobody(friends, night):
    friends.group.hides_members = True
    assert "could not send: 2" in (await second_lobby(friends)).text


async def test_an_outage_across_the_opening_opens_the_lobby_late(friends, stack, night):
    await stack.advance_to(FRIDAY_MS + 5 * DAY_MS)
    await go_down(stack, 40 * HOUR_MS)
    assert times(invitation(friends.people[2])) == [FRIDAY_MS + WEEK_MS]


async def test_weeks_in_which_the_bot_was_down_are_passed_over(friends, stack, night):
    await go_down(stack, 4 * WEEK_MS + DAY_MS)
    assert not friends.group.with_button("Join")
    await stack.advance(5 * DAY_MS + MINUTE_MS)
    assert times(invitation(friends.people[2])) == [FRIDAY_MS + 5 * WEEK_MS]


async def test_it_stops_by_itself_after_three_nights_with_too_few(friends, stack, night):
    await stack.advance_to(FRIDAY_MS + 3 * WEEK_MS - MINUTE_MS)
    assert not saying(friends.group, "stopped")
    await stack.advance(5 * WEEK_MS)
    assert len(saying(friends.group, "Too few came, so")) == 3
    assert "I have stopped it" in friends.group.messages[-1].text
    assert await stack.documents("night") == []


async def test_a_night_that_is_played_starts_the_count_again(friends, stack, night):
    players = friends.people[1:3]
    await stack.advance_to(FRIDAY_MS + 3 * WEEK_MS - HOUR_MS)
    for person in players:
        await friends.press(person, "Join", invitation(person))
    await play(friends, players, FRIDAY_MS + 3 * WEEK_MS)
    await stack.advance(3 * WEEK_MS - HOUR_MS)
    assert invitation(players[1]) and not saying(friends.group, "stopped")


async def test_a_third_night_that_is_still_being_played_does_not_stop_it(friends, stack):
    ada, *others = friends
    await make_weekly(friends, [ada], "yesss")
    await friends.press(ada, "Slow")
    await stack.advance_to(FRIDAY_MS + 2 * WEEK_MS - HOUR_MS)
    lobby = friends.group.with_button("Join")
    for person in (ada, *others):
        await friends.press(person, "Join", lobby)
    await stack.advance(6 * DAY_MS + 2 * HOUR_MS)
    assert saying(friends.group, "in its way") and not saying(friends.group, "stopped")


async def test_a_lobby_that_starts_or_closes_names_the_next_night(friends, stack, night):
    (started,) = saying(friends.group, "Started with")
    assert times(started) == [FRIDAY_MS + WEEK_MS]
    cleo = friends.people[2]
    await friends.press(cleo, "Join", await second_lobby(friends))
    await stack.advance(4 * DAY_MS + HOUR_MS)
    for closed in (friends.group.messages[-1], cleo.chat.messages[-1]):
        assert "closed" in closed.text and times(closed) == [FRIDAY_MS + 2 * WEEK_MS]


@pytest.mark.parametrize(
    ("who", "may"), [(0, True), (1, True), (2, False)], ids=["admin", "host", "guest"]
)
async def test_its_host_or_an_admin_stops_it_between_two_nights(friends, night, who, may):
    person = friends.people[who]
    (card,) = await friends.command(person, "/status")
    toast = (await friends.press(person, "Stop the game night", card)).toast
    assert ("Only the host" in toast) != may and bool(times(card)) != may
    assert (await second_lobby(friends) is None) == may


async def test_stopping_it_in_a_lobby_keeps_that_game(friends, stack, night):
    lobby = await second_lobby(friends)
    await friends.press(friends.people[1], "Stop the game night", lobby)
    assert times(lobby) == [FRIDAY_MS + WEEK_MS] and lobby.button("Every week")
    await stack.advance(2 * WEEK_MS)
    assert not friends.group.with_button("Join")


async def test_closing_one_weeks_lobby_says_that_the_next_will_come(friends, night):
    await second_lobby(friends)
    await end_game(friends)
    assert times(friends.group.messages[-1]) == [FRIDAY_MS + 2 * WEEK_MS]


@pytest.mark.parametrize(("who", "days"), [(1, 15), (2, 14)], ids=["its host", "a stand-in"])
async def test_only_its_host_moves_the_later_nights_too(friends, stack, night, who, days):
    lobby, person = await second_lobby(friends), friends.people[who]
    await friends.say(person, "/timezone London")
    await friends.press(person, "Join", lobby)
    await friends.press(person, "Schedule", lobby)
    answer = text_of(await friends.say(person, "Saturday 19:00"))
    assert ("moves with it" if days == 15 else "Only this game") in answer
    assert times(lobby) == [FRIDAY_MS + 8 * DAY_MS, FRIDAY_MS + days * DAY_MS]
    await stack.advance_to(FRIDAY_MS + days * DAY_MS - HOUR_MS)
    assert times(invitation(person)) == [FRIDAY_MS + days * DAY_MS]


async def test_it_waits_for_a_game_that_is_in_its_room(friends, stack):
    await make_weekly(friends, friends.people[:3], "yesss")
    await friends.press(friends.people[0], "Slow")
    await stack.advance_to(FRIDAY_MS + 6 * DAY_MS + HOUR_MS)
    assert len(saying(friends.group, "Another game is in its way")) == 1
    await end_game(friends)
    await stack.advance(11 * MINUTE_MS)
    message = invitation(friends.people[1])
    assert times(message) == [FRIDAY_MS + WEEK_MS] and "Slow" in message.text


async def test_two_friends_get_their_computer_back_each_week(friends, stack):
    ada, ben, *_ = friends
    await friends.say(ada, "/timezone London")
    await friends.lobby("yesss", "Add a computer", "Schedule", players=[ada, ben])
    await friends.say(ada, "Friday 19:00")
    await friends.press(ada, "Every week")
    await end_game(friends)
    lobby = await second_lobby(friends)
    for person in (ada, ben):
        await friends.press(person, "Join", invitation(person))
    await stack.advance_to(FRIDAY_MS + WEEK_MS + MINUTE_MS)
    assert "Started with" in lobby.text and "Robo" in lobby.text


async def test_it_takes_over_a_lobby_that_was_left_alone(friends, stack, night):
    dev = friends.people[3]
    await stack.advance(5 * DAY_MS)
    await friends.lobby("sprint", players=[dev])
    lobby = await second_lobby(friends)
    assert seats(lobby) == ["Dev (host)"] and invitation(friends.people[1])
    assert times(dev.chat.with_button("I'm in")) == [FRIDAY_MS + WEEK_MS]


async def test_a_zone_given_later_brings_the_hosts_summer_time(make_stack):
    stack = await make_stack(start_ms=london("03-25 18:10"))
    friends = await Friends.gather(stack, 2)
    ada = friends.people[0]
    lobby = await friends.lobby("sprint", "Schedule", players=[ada])
    await friends.press(ada, "1. ")
    assert "/timezone" in (await friends.press(ada, "Every week", lobby)).toast
    await friends.say(ada, "/timezone London")
    await stack.advance(WEEK_MS - 2 * HOUR_MS)
    assert times(invitation(ada)) == [london("04-01 18:30")]


async def test_it_passes_to_a_last_player_when_its_host_leaves_the_group(friends, night):
    _, ben, cleo, _ = friends
    await friends.group.leave(ben)
    seen, lobby = ben.chat.last_message_id, await second_lobby(friends)
    assert not posts(ben.chat, seen)
    assert (await friends.press(cleo, "Stop the game night", lobby)).toast == "Done."


async def test_it_rests_while_the_bot_is_out_of_the_group(friends, stack, night):
    cleo = friends.people[2]
    await friends.group.remove_bot()
    seen = cleo.chat.last_message_id
    await stack.advance(WEEK_MS + DAY_MS)
    assert not posts(cleo.chat, seen)
    await friends.group.add_bot()
    await stack.advance(5 * DAY_MS + MINUTE_MS)
    assert rings(cleo.chat, seen) == [invitation(cleo)]


async def test_it_moves_to_the_main_chat_when_topics_are_switched_off(stack):
    friends = await Friends.gather(stack, 2, forum=True)
    ada, topic = friends.people[0], await friends.group.create_topic("Games")
    await friends.say(ada, "/timezone London")
    await friends.lobby("sprint", "Schedule", topic=topic)
    await friends.say(ada, "Friday 19:00")
    await friends.press(ada, "Every week")
    await play(friends, friends.people, FRIDAY_MS)
    friends.group.switch_topics_off()
    assert "Game night" in text_of(await friends.command(ada, "/status"))


async def test_organising_reads_as_recorded(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    for person, city in zip(friends, ("London", "New York", "Berlin"), strict=True):
        await friends.say(person, f"/timezone {city}")
    await friends.command(cleo, "/notify")
    await friends.lobby("sprint", players=[ada, ben])
    await friends.press(ada, "Schedule")
    for typed in ("Friday", "Friday 19:00"):
        await friends.say(ada, typed)
    await friends.press(ada, "Every week")
    for person, label in ((ben, "I'm in"), (cleo, "Join")):
        await friends.press(person, label)
    await end_game(friends)
    await stack.advance_to(FRIDAY_MS + 6 * DAY_MS + MINUTE_MS)
    await friends.press(ben, "Stop invitations")
    await friends.press(cleo, "Join")
    await stack.advance(4 * DAY_MS + HOUR_MS)
    await friends.command(ada, "/status")
    await friends.press(ada, "Stop the game night")
    chats = [friends.group, *(person.chat for person in friends)]
    assert_transcript("lobby", transcript(stack.telegram, chats))
