"""Faults that players of other chat games have met."""

import asyncio

import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.competition import word_on
from tests.support.friends import Friends
from tests.support.refereed import Refereed, clue_post, final_scores, table_scores
from tgbot.playground.telegram import Edited, Posted, errors


def versions(stack, message):
    """Each text that a message has had."""
    return [
        entry.message.text
        for entry in stack.telegram.log
        if isinstance(entry, Posted | Edited)
        and (entry.message.chat, entry.message.id) == (message.chat, message.id)
    ]


async def test_case_04_start_completes_the_join_of_somebody_who_never_opened_the_bot(stack):
    friends = await Friends.gather(stack, 2)
    ada, newcomer = friends.people[0], stack.telegram.user("Cleo")
    await friends.group.join(newcomer)
    game = Refereed(friends)
    lobby = await friends.lobby("yesss")

    press = await friends.press(newcomer, "Join", lobby)
    assert "at least 3" in (await friends.press(ada, "Start", lobby)).toast
    assert not newcomer.chat.messages

    await newcomer.open_link(press.url)
    await friends.press(ada, "Start", lobby)
    assert game.picks(newcomer)
    assert not stack.telegram.refused


async def test_case_04_a_game_starts_without_somebody_whose_seat_is_only_held(stack):
    friends = await Friends.gather(stack, 3)
    newcomer = stack.telegram.user("Dev")
    await friends.group.join(newcomer)
    game = Refereed(friends)
    lobby = await friends.lobby("yesss")
    await friends.press(newcomer, "Join", lobby)
    assert "Dev" in (await friends.press(friends.people[0], "Start", lobby)).toast
    await friends.press(friends.people[0], "Start", lobby)
    assert set(await table_scores(game)) == {"Ada", "Ben", "Cleo"}
    assert not stack.telegram.refused


async def test_case_05_any_name_arrives_as_typed_and_can_be_mentioned(stack):
    odd = stack.telegram.user("<b>Ada_&*[", username=None)
    friends = await Friends.gather(stack, ["Ben", odd, "&amp; </a>"], title="R&D <i>")
    game = await Refereed.start(friends, "Short")
    await game.play_to_end()
    assert final_scores(game.result) == {"Ben": 4, "<b>Ada_&*[": 4, "&amp; </a>": 4}
    assert sum(post.text.startswith("💬 <b>Ada_&*[ says") for post in game.posts) == 2

    await friends.press(friends.people[0], "Play again")
    namesake = stack.telegram.user(odd.name, username=None)
    await friends.group.join(namesake)
    lobby = friends.group.with_button("Join")
    await friends.press(namesake, "Join", lobby)
    assert namesake.id in lobby.mentions and odd.name in lobby.text
    assert not stack.telegram.refused


async def test_case_08_a_word_edited_after_two_votes_stands(stack):
    game = await Refereed.start(await Friends.gather(stack, 5))
    word, speaker, voters = await game.one_word()
    await game.vote_all(voters[:2])

    await speaker.edit(next(m for m in speaker.chat.messages if m.text == word), "cheat")
    await stack.settle()
    assert "changes nothing" in speaker.chat.messages[-1].text
    assert word_on(game.rulers(voters[2])[0]) == word

    await game.vote_all()
    await game.reveal()
    assert "🎯" in clue_post(game, word).text
    assert (await table_scores(game))[speaker.name] == 3
    assert "cheat" not in await stack.dump()


async def test_case_09_seventy_taps_in_a_minute_and_a_429_all_count(make_stack):
    stack = await make_stack(flood_limits=True)
    telegram = stack.telegram
    game = await Refereed.start(await Friends.gather(stack, 7), "Short")
    await game.pick_all()
    await game.speak_all()
    rulers = {person: [] for person in game.people}
    for person, seen in rulers.items():
        for _ in range(5):
            hand = game.hand(person)
            seen += [hand.buttons[number - 1] for number in game.said[word_on(hand)]]
            await game.friends.press(person, "Later", hand)
    await stack.advance(MINUTE_MS)
    telegram.faults.fail_next("editMessageText", errors.flood(90), chat_id=game.group.id)
    called = len(telegram.calls)

    async def tap_all(person):
        hand = game.hand(person)
        for button in rulers[person]:
            assert (await person.press(hand, button)).toast

    await asyncio.gather(*map(tap_all, game.people))
    await game.reveal()

    assert set((await table_scores(game)).values()) == {10}
    calls = [call for call in telegram.calls[called:] if call.chat_id]
    struck, *later = (call for call in calls if call.chat_id == game.group.id)
    assert struck.injected
    assert later[0].at_ms >= struck.at_ms + 90_000
    # The held edit, seven reveals, the closed table, the recap and the next board.
    assert len(later) <= 11
    meanwhile = (call for call in calls if call.at_ms < later[0].at_ms)
    told = {call.chat_id for call in meanwhile if "🧠 You have" in str(call.request)}
    assert told == {person.id for person in game.people}
    assert all(map(game.picks, game.people))
    assert not telegram.refused


async def test_case_12_ten_taps_on_join_give_one_seat_and_only_toasts(stack):
    friends = await Friends.gather(stack, 2)
    ada, ben = friends
    lobby = await friends.lobby("yesss", players=[ada])
    posts, edits = len(friends.group.messages), lobby.edits
    presses = await asyncio.gather(*(ben.press(lobby, "Join") for _ in range(10)))
    await stack.settle()
    toasts = sorted(press.toast for press in presses)
    assert toasts == ["You already have a seat."] * 9 + ["You're in!"]
    assert lobby.text.count("Ben") == 1
    assert (len(friends.group.messages), lobby.edits) == (posts, edits + 1)


@pytest.mark.parametrize("early", [0, 2])
async def test_case_13_a_vote_at_the_deadline_counts_or_is_told_that_it_was_late(stack, early):
    game = await Refereed.start(await Friends.gather(stack, 7))
    word, speaker, voters = await game.one_word()
    rulers = {voter: game.rulers(voter)[0] for voter in voters}
    first, second = (rulers[voters[0]].buttons[number - 1].text for number in game.said[word])
    (match,) = await stack.documents("match")
    deadline_ms = max(due["deadline_ms"] for due in match["clock"]["dues"].values())
    await stack.advance_to(deadline_ms - MINUTE_MS)
    buttons = {voter: ruler.button(second) for voter, ruler in rulers.items()}
    for voter, ruler in rulers.items():
        await voter.press(ruler, first)

    taps = [voter.press(rulers[voter], buttons[voter]) for voter in voters]
    presses = [await tap for tap in taps[:early]]
    await stack.jump(deadline_ms - 15 - await stack.clock.now_ms())
    presses += await asyncio.gather(*taps[early:])
    await stack.advance(MINUTE_MS)

    counted = {press.user.name for press in presses if press.toast.startswith("Your vote")}
    late = {press.user.name for press in presses if press.toast.startswith("Too late")}
    assert len(counted) >= early and len(counted | late) == 5
    scores = await table_scores(game)
    assert scores.pop(speaker.name) == len(counted)
    assert dict.fromkeys(counted, 1) == {name: n for name, n in scores.items() if n}
    assert sum("🎯" in text for text in versions(stack, clue_post(game, word))) == 1


async def test_case_23_three_absent_voters_cost_one_deadline_and_not_three(stack):
    game = await Refereed.start(await Friends.gather(stack, 6))
    word, speaker, (present, *absent) = await game.one_word()
    await game.vote(present)
    post = clue_post(game, word)

    await stack.advance(DAY_MS - HOUR_MS)
    assert "🎯" not in post.text
    await stack.advance(HOUR_MS + MINUTE_MS)
    assert "🎯" in post.text
    no_vote = next(line for line in post.text.splitlines() if "No vote" in line)
    assert [person.name in no_vote for person in absent] == [True] * 3
    assert {name for name, n in (await table_scores(game)).items() if n} == {
        speaker.name,
        present.name,
    }


async def test_case_25_a_word_owed_in_two_groups_is_asked_about(stack):
    home = await Friends.gather(stack, 3, title="Home")
    work = await Friends.gather(stack, home.people, title="Work")
    at_home, at_work = await Refereed.start(home), await Refereed.start(work)
    await at_home.pick_all()
    await at_work.pick_all()
    ada = home.people[0]
    assert at_home.words(ada)[0].text.startswith("Yesss! · Home")
    assert at_work.words(ada)[0].text.startswith("Yesss! · Work")

    (question,) = await home.say(ada, "orchestra")
    assert question.button("Home") and at_home.words(ada) and at_work.words(ada)
    await work.press(ada, "Work", question)
    assert clue_post(at_work, "orchestra")
    assert at_home.words(ada) and not at_work.words(ada)
    assert not any("orchestra" in post.text for post in at_home.posts)
