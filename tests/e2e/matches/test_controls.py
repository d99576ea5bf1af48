from engine.pacing import DAY_MS, HOUR_MS
from tests.support.competition import is_word
from tests.support.reading import (
    deadline,
    hours,
    posts,
    rings,
    saying,
    seats,
    table,
    text_of,
    waited_for,
)


async def test_only_the_host_or_an_admin_runs_the_game(friends, game):
    ada, _, cleo, _ = friends
    for command in ("/kick", "/pause", "/resume", "/end"):
        (refusal,) = await friends.command(cleo, command)
        assert "Ben" in refusal.text and not refusal.buttons
    assert "Paused" in text_of(await friends.command(ada, "/pause"))


async def test_kick_asks_who_and_confirms_and_tells_the_player(friends, game_of_four):
    _, ben, cleo, dev = friends
    (menu,) = await friends.command(ben, "/kick")
    await friends.press(ben, "Cleo", menu)
    await friends.press(dev, "Remove", menu)
    assert "Cleo" in waited_for(friends.group)

    await friends.press(ben, "Remove", menu)
    assert "Cleo" not in waited_for(friends.group) and not game_of_four.owes(cleo)
    assert saying(cleo.chat, "out of this game") and not menu.buttons
    await friends.command(cleo, "/join")
    assert "Cleo" not in table(friends.group).text


async def test_kick_takes_a_name_or_a_reply_and_can_be_cancelled(friends, game):
    ada, ben, cleo, _ = friends
    by_player, by_onlooker = [await each.say("hi", friends.group) for each in (cleo, ada)]
    (by_name,) = await friends.command(ben, "/kick dev")
    (by_reply,) = await friends.command(ben, "/kick", reply_to=by_player)
    assert "Dev" in by_name.text and "Cleo" in by_reply.text
    for question in (by_name, by_reply):
        await friends.press(ben, "Cancel", question)
        assert not question.buttons
    assert "no seat" in text_of(await friends.command(ben, "/kick", reply_to=by_onlooker))
    assert waited_for(friends.group) == ["Ben", "Cleo", "Dev"]


async def test_a_kick_never_falls_on_whoever_took_the_seat_meanwhile(friends):
    ada, ben, cleo, dev = friends
    lobby = await friends.lobby("yesss", players=[ada, ben, cleo])
    (question,) = await friends.command(ada, "/kick Cleo")
    await friends.press(cleo, "Leave", lobby)
    await friends.press(dev, "Join", lobby)
    await friends.press(ada, "Remove", question)
    assert seats(lobby) == ["Ada (host)", "Ben", "Dev"]


async def test_a_pause_stops_moves_and_clocks_until_resume(friends, game, stack):
    _, ben, cleo, _ = friends
    (prompt,) = game.picks(cleo)
    due_ms, seen = deadline(prompt), cleo.chat.last_message_id
    await stack.advance(HOUR_MS)
    await friends.command(ben, "/pause")
    assert "paused" in prompt.text and "paused" in table(friends.group).text
    assert "paused" in (await friends.press(cleo, prompt.buttons[0], prompt)).toast

    await stack.advance(3 * DAY_MS)
    assert not rings(cleo.chat, seen)
    await friends.command(ben, "/resume")
    (prompt,) = game.picks(cleo)
    assert hours(deadline(prompt) - due_ms) == 72 and len(rings(cleo.chat, seen)) == 1
    assert "not paused" in text_of(await friends.command(ben, "/resume"))
    await game.pick(cleo)
    assert not game.picks(cleo)


async def test_a_move_that_opens_during_a_pause_gets_its_whole_time(friends, game_of_four, stack):
    _, ben, cleo, _ = friends
    await friends.command(ben, "/pause")
    await stack.advance(2 * DAY_MS)
    await friends.command(cleo, "/leave")
    await stack.advance(2 * DAY_MS)
    await friends.command(ben, "/resume")
    word = await game_of_four.find(friends.people[3], is_word)
    assert hours(deadline(word) - await stack.clock.now_ms()) == 24


async def test_a_pause_lapses_after_seven_days(friends, game, stack):
    _, ben, cleo, _ = friends
    (prompt,) = game.picks(cleo)
    due_ms = deadline(prompt)
    await friends.command(ben, "/pause")
    await stack.advance(7 * DAY_MS - HOUR_MS)
    await friends.command(ben, "/pause")
    assert "paused" in prompt.text
    await stack.advance(HOUR_MS)
    (prompt,) = game.picks(cleo)
    assert hours(deadline(prompt) - due_ms) == 7 * 24 and saying(friends.group, "running again")


async def test_end_confirms_and_gives_the_present_scores(friends, game):
    _, ben, cleo, _ = friends
    await game.play_turn()
    (question,) = await friends.command(ben, "/end")
    await friends.press(cleo, "End it", question)
    assert not game.result

    seen = cleo.chat.last_message_id
    await friends.press(ben, "End it", question)
    assert all(f"{name}: 2" in game.result.text for name in ("Ben", "Cleo", "Dev"))
    assert [m.button("Play again") for m in rings(cleo.chat, seen)] and not game.owes(cleo)
    assert "Ben ends the game" in question.text and not rings(friends.group)


async def test_end_closes_a_lobby(friends):
    ada = friends.people[0]
    lobby = await friends.lobby("yesss")
    await friends.command(ada, "/end")
    await friends.press(ada, "End it")
    assert "closed" in lobby.text and not any(m.buttons for m in posts(friends.group)[1:])


async def test_agreeing_to_close_a_lobby_does_not_end_the_game_that_it_became(friends):
    ada = friends.people[0]
    lobby = await friends.lobby("yesss")
    (question,) = await friends.command(ada, "/end")
    await friends.press(ada, "Start", lobby)
    await friends.press(ada, "End it", question)
    assert not friends.group.with_button("Play again")
