import pytest

from tests.support.friends import Friends
from tests.support.sprint import PAIRS, Sprint, ruler


@pytest.mark.parametrize("has_worker", [True, False])
async def test_an_answer_counts_just_before_the_deadline_and_not_at_it(make_stack, has_worker):
    stack = await make_stack(has_worker=has_worker)
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    sprint = await Sprint.start(friends)
    await sprint.clue(ada, "24", "music")
    await sprint.clue(ada, "13", "river")
    await friends.press(cleo, "Next")
    bens, cleos = ruler(ben), ruler(cleo)
    four, three = bens.buttons[3], cleos.buttons[2]
    deadline_ms = await sprint.deadline_ms()

    await stack.advance_to(deadline_ms - 7000)
    await sprint.tap(ben, "2", bens)
    await sprint.tap(cleo, "1", cleos)
    # The clock runs on by itself, so this leaves a busy machine the time for one tap.
    await stack.jump(max(0, deadline_ms - 2000 - await stack.clock.now_ms()))
    early = await ben.press(bens, four)
    await stack.jump(max(0, deadline_ms - await stack.clock.now_ms()))
    late = await friends.press(cleo, three, cleos)

    assert early.toast == "✅ Yesss! +1"
    assert "is over" in late.toast
    assert "Time is up!" in sprint.result.text
    assert sprint.score == 1
    assert "From Ada; no answer" in sprint.result.text


async def test_a_typed_answer_after_the_deadline_is_told_so_though_no_worker_runs(make_stack):
    stack = await make_stack(has_worker=False)
    friends = await Friends.gather(stack, 2)
    ada, ben = friends
    sprint = await Sprint.start(friends)
    await sprint.clue(ada, "24", "music")
    await sprint.run_out()
    assert sprint.result is None

    answers = await friends.say(ben, "24")
    assert sprint.score == 0
    assert any("Time is up!" in message.text for message in answers)
    assert any("too late" in message.text for message in answers), [m.text for m in answers]


async def test_the_worker_warns_twice_and_ends_it_with_nobody_playing(stack, friends, sprint):
    deadline_ms = await sprint.deadline_ms()
    await sprint.run_out()
    for person in friends:
        warned, result = person.chat.messages[-2:]
        assert (warned.edits, "Under 10 seconds left" in warned.text) == (2, True)
        assert result.sent_ms >= deadline_ms
        assert ("Time is up!" in result.text, result.rang) == (True, True)
    await stack.advance(2 * 60_000)
    assert not await stack.documents("match")


async def test_it_ends_early_when_all_21_pairs_are_gone(stack):
    friends = await Friends.gather(stack, 2)
    ada, ben = friends
    sprint = await Sprint.start(friends)
    for pair in PAIRS:
        assert sprint.result is None
        await sprint.clue(ada, pair, "music")
        await friends.say(ben, pair, reply_to=ruler(ben))

    assert "All 21 pairs are gone" in sprint.result.text
    assert (sprint.score, sprint.result.text.count("found by Ben")) == (21, 21)
    last = ada.chat.messages[-1]
    await stack.advance(200_000)
    assert ada.chat.messages[-1] is last


async def test_the_score_can_be_negative_and_is_then_the_record(friends, sprint):
    await sprint.play("24", "25")
    await sprint.play("13", "67")
    await sprint.run_out()
    assert "Team score: −2 (✅ 0 · ❌ 2)" in sprint.result.text
    again = await Sprint.start(friends)
    assert "Record to beat: −2" in again.scoreboard.text


async def test_the_groups_record_stands_until_a_sprint_beats_it(stack):
    friends = await Friends.gather(stack, 2)
    lines = []
    for score in (1, 0, 2):
        sprint = await Sprint.start(friends)
        for pair in PAIRS[:score]:
            await sprint.play(pair)
        await sprint.run_out()
        lines.append(sprint.result.text.splitlines()[4])
    assert lines == [
        "That is the group’s first score: the one to beat.",
        "The group’s record is 1.",
        "🏆 A new group record! The old one was 1.",
    ]
