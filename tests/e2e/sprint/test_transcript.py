import re

from tests.support.friends import Friends
from tests.support.sprint import Sprint, ruler
from tests.support.transcript import assert_transcript, transcript


async def test_a_whole_sprint_reads_as_recorded(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    sprint = await Sprint.start(friends)

    await sprint.clue(ada, "24", "music")
    await sprint.answer(ben, "24")

    await friends.say(ben, "river")
    await sprint.tap(ben, "13", ben.chat.with_button("Cancel"))
    await sprint.clue(cleo, "13", "picnic")
    await friends.press(ada, "Next")
    late = ruler(cleo)
    button = late.buttons[0]
    await friends.say(ada, "1 5", reply_to=ruler(ada))
    await friends.press(cleo, button, late)

    await friends.say(cleo, "67 red")
    await friends.say(cleo, "winter 6+7")
    await friends.press(cleo, "Take back")
    await friends.say(ada, "garden")
    await sprint.clue(cleo, "56", "safari")
    await friends.say(ada, "56")
    await friends.press(ada, "My answer")
    await friends.press(ada, "Cancel")
    await sprint.clue(ben, "17", "circus")
    await sprint.clue(cleo, "23", "desert")
    await friends.say(cleo, "no idea")
    await sprint.run_out()

    chats = [friends.group, *(person.chat for person in friends)]
    # These show the real seconds that the test has taken.
    text = re.sub(r"(?<=⏱ |! )\d:\d\d", "·:··", transcript(stack.telegram, chats))
    assert_transcript("sprint", text)
