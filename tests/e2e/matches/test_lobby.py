import asyncio

import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.friends import Friends
from tests.support.reading import labels, posts, saying, seats, table, text_of, waited_for
from tgbot.outbound import calls


async def test_the_lobby_is_one_message_that_follows_seats_pace_and_length(friends):
    ada, ben, *_ = friends
    lobby = await friends.lobby("yesss")
    for label in ("Join", "Leave", "Start", "Live", "Brisk", "✓ Relaxed", "Slow", "Short"):
        assert label in labels(lobby)
    durations = set()
    for choice in ("Relaxed", "Short", "Live"):
        await friends.press(ada, choice, lobby)
        durations.add(lobby.text.partition("roughly")[2].partition("\n")[0])
    await friends.press(ben, "Leave", lobby)

    assert len(durations) == 3 and "✓ Live" in labels(lobby) and "✓ Short" in labels(lobby)
    assert seats(lobby) == ["Ada (host)", "Cleo", "Dev"]
    assert posts(friends.group)[1:] == [lobby]


async def test_start_is_for_the_host_or_an_admin(friends):
    ada, ben, cleo, dev = friends
    lobby = await friends.lobby("yesss", players=[ben, cleo, dev])
    for label in ("Start", "Slow"):
        assert "Ben" in (await friends.press(cleo, label, lobby)).toast
    assert "✓ Relaxed" in labels(lobby)

    await friends.press(ada, "Start", lobby)
    assert waited_for(friends.group) == ["Ben", "Cleo", "Dev"] and not lobby.buttons


@pytest.mark.parametrize(("pace", "wait_ms"), [("Relaxed", DAY_MS), ("Live", 10 * MINUTE_MS)])
async def test_case_20_any_seated_player_may_start_an_old_lobby(friends, stack, pace, wait_ms):
    _, ben, cleo, dev = friends
    outsider = stack.telegram.user("Eve")
    await friends.group.join(outsider)
    lobby = await friends.lobby("yesss", pace, players=[ben, cleo])
    await stack.advance(wait_ms - 2 * MINUTE_MS)
    await friends.press(dev, "Join", lobby)
    await friends.press(cleo, "Start", lobby)
    await stack.advance(2 * MINUTE_MS)
    await friends.press(outsider, "Start", lobby)
    assert not table(friends.group)

    await friends.press(cleo, "Start", lobby)
    assert table(friends.group)


async def test_a_game_does_not_start_with_too_few(friends):
    lobby = await friends.lobby("yesss", players=friends.people[:2])
    assert "3" in (await friends.press(friends.people[0], "Start", lobby)).toast
    assert "1 more player" in lobby.text and not table(friends.group)


async def test_a_full_table_takes_nobody_more_in_the_lobby_or_in_the_game(stack):
    friends = await Friends.gather(stack, 8)
    lobby = await friends.lobby("yesss")
    assert len(seats(lobby)) == 7 and "Hana" not in lobby.text
    await friends.press(friends.people[0], "Start", lobby)
    assert "7" in text_of(await friends.command(friends.people[7], "/join"))
    assert "Hana" not in table(friends.group).text


async def test_a_lobby_closes_three_days_after_its_last_use(friends, stack):
    ada, ben, *_ = friends
    lobby = await friends.lobby("yesss", players=[ada])
    await stack.advance(DAY_MS)
    await friends.press(ben, "Join", lobby)
    await stack.advance(3 * DAY_MS - HOUR_MS)
    lobby = friends.group.with_button("Join")

    await stack.advance(HOUR_MS)
    assert "closed" in lobby.text and not lobby.buttons
    assert seats(await friends.lobby("yeahnope", players=[ben])) == ["Ben (host)"]


async def test_the_host_role_passes_on_in_the_lobby(friends):
    _, ben, cleo, dev = friends
    lobby = await friends.lobby("yesss", players=[ben, cleo])
    await friends.press(ben, "Leave", lobby)
    assert seats(lobby) == ["Cleo (host)"]
    await friends.press(cleo, "Leave", lobby)
    await friends.press(dev, "Join", lobby)
    assert seats(lobby) == ["Dev (host)"]


async def test_a_typed_join_or_leave_shows_at_the_bottom_of_the_chat(friends):
    ada, ben, *_ = friends
    await friends.lobby("yesss", players=[ada])
    assert "Ben" in text_of(await friends.command(ben, "/join"))
    assert await friends.command(ben, "/leave")
    assert seats(friends.group.with_button("Join")) == ["Ada (host)"]


async def test_any_private_message_completes_a_join_that_was_held(stack):
    friends = await Friends.gather(stack, 2, met=False)
    ada, ben = friends
    opened = await friends.command(ada, "/yesss")
    lobby, link = friends.group.with_button("Join"), friends.group.with_button("private chat")
    assert link in opened and seats(lobby) == [] and "Ada" in lobby.text
    assert any(entity.url and entity.url.endswith("yesnope_bot") for entity in lobby.entities)

    await ada.open_link(link.buttons[0].url)
    assert "?start=" in (await friends.press(ben, "Join", lobby)).url
    await ben.send_sticker()
    await stack.settle()
    assert seats(lobby) == ["Ada (host)", "Ben"] and saying(ben.chat, "You have a seat")
    assert not stack.telegram.refused


async def test_a_seat_still_held_at_the_start_is_taken_as_a_latecomers(friends, stack):
    eve = stack.telegram.user("Eve")
    await friends.group.join(eve)
    await friends.start("yesss", "Start", players=[*friends.people[:3], eve])
    assert "Eve" not in table(friends.group).text

    await friends.say(eve, "hello")
    await stack.advance(MINUTE_MS)
    assert "Not in this turn: Eve" in table(friends.group).text


async def test_a_host_who_never_took_their_seat_does_not_lock_the_game(friends, stack):
    _, ben, cleo, dev = friends
    eve = stack.telegram.user("Eve")
    await friends.group.join(eve)
    await friends.command(eve, "/yesss")
    for person in (ben, cleo, dev):
        await friends.press(person, "Join")
    for _ in range(2):
        await friends.press(eve, "Start")
    await friends.command(ben, "/end")
    assert friends.group.with_button("End it")


async def test_case_16_a_forwarded_join_link_gives_an_outsider_nothing(friends, stack):
    eve, outsider = stack.telegram.user("Eve"), stack.telegram.user("Mal")
    await friends.group.join(eve)
    lobby = await friends.lobby("yesss")
    link = (await friends.press(eve, "Join", lobby)).url

    await outsider.open_link(link)
    await friends.say(outsider, "/status")
    shown = text_of(posts(outsider.chat))
    assert "no seat" in shown and "Mal" not in lobby.text
    assert not any(secret in shown for secret in ("Friends", "Yesss", "Ada", "Eve"))


async def test_case_06_invisible_and_equal_names_get_labels_to_tell_apart(stack):
    friends = await Friends.gather(stack, ["Sam", "\u3164\u200b", "Sam"])
    lobby = await friends.lobby("yesss")
    assert seats(lobby) == ["Sam (host)", "Player 2", "Sam (2)"]
    await friends.press(friends.people[0], "Start", lobby)
    assert waited_for(friends.group) == ["Sam", "Player 2", "Sam (2)"]
    (menu,) = await friends.command(friends.people[0], "/kick")
    assert [button.text for button in menu.buttons[:3]] == ["Sam", "Player 2", "Sam (2)"]


async def test_play_again_keeps_the_settings_and_seats_each_who_presses_it(friends):
    _, ben, cleo, dev = friends
    await friends.start("yesss", "Brisk", "Short", players=[ben, cleo, dev])
    await friends.command(ben, "/end")
    await friends.press(ben, "End it")

    await friends.press(cleo, "Play again")
    lobby = friends.group.with_button("Join")
    assert "✓ Brisk" in labels(lobby) and "✓ Short" in labels(lobby)

    await friends.press(dev, "Play again")
    assert seats(friends.group.with_button("Join")) == ["Cleo (host)", "Dev"]


async def test_a_lobby_posted_again_during_an_edit_keeps_its_buttons(friends, stack, monkeypatch):
    ada, ben, cleo, _ = friends
    old = await friends.lobby("yesss", players=[ada])
    edit, editing, finish = calls.edit, asyncio.Event(), asyncio.Event()

    async def slow_edit(*arguments):
        editing.set()
        await finish.wait()
        await edit(*arguments)

    monkeypatch.setattr(calls, "edit", slow_edit)
    await ben.press(old, "Join")
    await editing.wait()
    await cleo.say(f"/join@{stack.telegram.bot.username}", friends.group)
    finish.set()
    await stack.settle()
    assert "Cleo" in friends.group.with_button("Start").text
    assert not old.buttons


async def test_an_old_lobby_lets_no_guest_kick_or_change_the_pace(friends, stack):
    _, ben, cleo, _ = friends
    lobby = await friends.lobby("yesss", "Live", players=[ben, cleo])
    await stack.advance(11 * MINUTE_MS)
    [refusal] = await friends.command(cleo, "/kick Ben")
    assert "Only the host" in refusal.text
    assert "Only the host" in (await friends.press(cleo, "Slow", lobby)).toast
