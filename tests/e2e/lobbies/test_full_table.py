import pytest

from engine.pacing import DAY_MS, MINUTE_MS
from tests.support.endings import end_game
from tests.support.friends import Friends
from tests.support.reading import saying, seats, text_of
from tgbot.catalogue import catalogue
from tgbot.screens import invitations
from tgbot.screens.language import LANGUAGES, translator


@pytest.fixture
async def friends(stack):
    """Seven fill a table, and Hana and Ivo are left over."""
    return await Friends.gather(
        stack, ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo"]
    )


@pytest.fixture
async def lobby(friends):
    """Hana is first in line, and Ivo second."""
    lobby = await friends.lobby("yesss", players=friends.people[:7])
    for number, person in enumerate(friends.people[7:], 1):
        assert f"number {number}" in (await friends.press(person, "Next game", lobby)).toast
    return lobby


def offer(person):
    message = person.chat.with_button("Join")
    return message if message and "kept for you" in message.text else None


async def test_whoever_finds_the_table_full_is_told_what_they_can_do(friends):
    ada, hana = friends.people[0], friends.people[7]
    lobby = await friends.lobby("yesss", players=friends.people[:7])
    toast = (await friends.press(hana, "Join", lobby)).toast
    assert "Next game" in toast and "crowd" in toast and "topic" not in toast

    await friends.press(ada, "Start", lobby)
    assert "latecomers" not in lobby.text
    for command in ("/join", "/yesss", "/yeahnope"):
        (answer,) = await friends.command(hana, command)
        assert "All 7 seats" in answer.text and "crowd" in answer.text, command
        assert "number 1" in (await friends.press(hana, "Next game", answer)).toast


async def test_a_forum_has_other_topics_and_a_sprint_has_no_crowd(stack):
    friends = await Friends.gather(stack, 8, forum=True)
    await friends.lobby("sprint", players=friends.people[:7])
    answer = text_of(await friends.command(friends.people[7], "/join"))
    assert "another topic" in answer and "crowd" not in answer


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("has_button", [True, False])
def test_all_of_it_fits_a_toast(language, has_button):
    screens, t = catalogue()["yesss"], translator(language)
    assert len(invitations.table_full(screens, t, has_button=has_button, has_topics=True)) <= 200


async def test_a_free_seat_is_kept_for_the_first_in_line_and_then_the_second(friends, stack, lobby):
    ada, ben, *_, hana, ivo = friends
    await friends.press(ada, "Live", lobby)
    await friends.press(ben, "Leave", lobby)
    assert offer(hana).rang and not offer(ivo) and "Kept for people in line: 1" in lobby.text
    assert "All 7 seats" in (await friends.press(ivo, "Join", lobby)).toast
    assert "kept for people in line" in (await friends.press(ada, "Start", lobby)).toast

    await stack.advance(11 * MINUTE_MS)
    assert not offer(hana)
    await friends.press(ivo, "Join", offer(ivo))
    assert seats(lobby)[-1] == "Ivo" and "Kept" not in lobby.text


async def test_a_seat_that_comes_free_in_mid_game_is_offered_too(friends, lobby):
    ada, ben, *_, hana, _ = friends
    await friends.press(ada, "Start", lobby)
    await friends.command(ben, "/leave")
    await friends.press(hana, "Join", offer(hana))
    assert saying(friends.group, "Hana joins the game")


async def test_the_line_comes_before_the_last_players_in_the_next_game(friends, stack, lobby):
    ada, *others, hana, ivo = friends
    await friends.press(ada, "Start", lobby)
    await friends.command(others[0], "/leave")
    await stack.advance(DAY_MS + MINUTE_MS)  # Hana lets that seat lapse.
    await end_game(friends)
    await friends.press(ada, "Play again")
    again = friends.group.with_button("Join")
    toasts = [(await friends.press(person, "Join", again)).toast for person in others]
    assert ["All 7 seats" in toast for toast in toasts] == [False] * 4 + [True] * 2
    for person in (hana, ivo):
        await friends.press(person, "Join", offer(person))
    assert seats(again)[-2:] == ["Hana", "Ivo"]
    [group] = await stack.documents("group")
    assert "line" not in group


async def test_an_invited_player_who_finds_it_full_can_get_in_line_in_private(friends):
    hana = friends.people[7]
    await friends.command(hana, "/notify")
    lobby = await friends.lobby("yesss", players=friends.people[:7])
    await friends.press(hana, "Join", hana.chat.with_button("Join"))
    await friends.press(hana, "Next game", hana.chat.messages[-1])
    await friends.press(friends.people[1], "Leave", lobby)
    assert offer(hana) is hana.chat.messages[-1]
    assert len([message for message in hana.chat.messages if "Will you" in message.text]) == 0


async def test_an_invitation_to_a_game_that_starts_full_promises_no_seat(friends):
    hana = friends.people[7]
    await friends.command(hana, "/notify")
    await friends.start("yesss", players=friends.people[:7])
    text = hana.chat.messages[-1].text
    assert "All 7 seats" in text and "crowd" in text and "come in late" not in text


async def test_leave_gives_up_a_place_in_line_and_a_kept_seat(friends, lobby):
    _, ben, *_, hana, ivo = friends
    await friends.press(ben, "Leave", lobby)
    assert "no longer in line" in text_of(await friends.command(hana, "/leave"))
    assert not offer(hana) and offer(ivo)


async def test_leave_gives_up_a_place_in_line_between_two_games(friends, lobby):
    ada, *_, hana, ivo = friends
    await end_game(friends)
    assert "no longer in line" in text_of(await friends.command(hana, "/leave"))
    await friends.lobby("yeahnope", players=[ada])
    assert not offer(hana) and offer(ivo)


async def test_leave_finds_the_line_beside_a_sprint(friends, lobby):
    ada, *_, hana, _ = friends
    await friends.lobby("sprint", players=[ada])
    assert "no longer in line" in text_of(await friends.command(hana, "/leave"))


async def test_the_seat_passes_over_somebody_who_has_left_the_group(friends, lobby):
    _, ben, *_, hana, ivo = friends
    await friends.group.leave(hana, tell=False)
    seen = hana.chat.last_message_id
    await friends.press(ben, "Leave", lobby)
    assert hana.chat.last_message_id == seen and offer(ivo)


async def test_next_game_opens_the_private_chat_of_a_newcomer(friends, stack, lobby):
    jo = stack.telegram.user("Jo")
    await friends.group.join(jo)
    await jo.open_link((await friends.press(jo, "Next game", lobby)).url)
    for person in friends.people[1:4]:
        await friends.press(person, "Leave", lobby)
    assert offer(jo)
