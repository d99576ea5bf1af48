"""A hand can arrive though the bot never hears of it."""

from tests.support.competition import is_word
from tgbot.playground.telegram.faults import Lost


async def test_a_move_on_such_a_hand_leaves_a_live_one_below_it(game):
    ada, *others = game.people
    telegram = game.stack.telegram
    await game.pick_all([ada])
    telegram.faults.on_call = lambda call: (
        Lost.CONNECTION_DROPS if (call.method, call.chat_id) == ("sendPhoto", ada.id) else None
    )
    for person in others:
        hand = person.chat.messages[-1]
        await person.press(hand, hand.buttons[0])
    unknown = await telegram.until(lambda: ada.chat.with_button("Return to sender"), 30)
    await ada.press(unknown, "Return to sender")
    telegram.faults.on_call = lambda call: None
    await game.stack.settle()

    last = ada.chat.messages[-1]
    assert "You sent" in last.text and not is_word(last)
