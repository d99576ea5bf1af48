from contextlib import asynccontextmanager

from tests.playground.conftest import TOKEN
from tests.playground.tiny_bot import tiny_bot
from tgbot.playground.page import playground
from tgbot.playground.party import Party
from tgbot.playground.standins import HABITS, Move, join_lobby
from tgbot.playground.telegram import LocalTelegram, Pressed


@asynccontextmanager
async def playing(clock, habits=HABITS):
    party = Party(LocalTelegram(TOKEN, clock.now_ms), clock, habits, pause_s=(0, 0.01))
    async with playground(party), tiny_bot(party.telegram):
        yield party


async def last_reads(party, players, text):
    def done():
        chats = [player.person.chat.messages for player in players]
        return all(messages and messages[-1].text == text for messages in chats)

    await party.telegram.until(done)


def presses(party, player):
    pressed = [entry.press for entry in party.telegram.log if isinstance(entry, Pressed)]
    return [press.label for press in pressed if press.user is player.person]


async def test_stand_ins_join_open_the_bot_and_get_ready_once_each(clock):
    async with playing(clock) as party:
        visitor, *stand_ins = party.players
        await last_reads(party, stand_ins, "You chose ready")
    for player in stand_ins:
        assert presses(party, player) == ["Rejoindre", "Ready"]
        assert player.person.chat.messages[0].text == "/start seat"
        assert player.stand_in.next_move() is None
    assert presses(party, visitor) == []
    assert party.telegram.refused == []


async def test_a_seat_handed_to_a_stand_in_catches_up(clock):
    async with playing(clock) as party:
        visitor, *stand_ins = party.players
        await last_reads(party, stand_ins, "You chose ready")
        visitor.stand_in.playing = True
        party.telegram.touch()
        await last_reads(party, [visitor], "You chose ready")
    assert presses(party, visitor) == ["Rejoindre", "Ready"]


async def test_a_habit_can_type_and_its_text_replies_to_the_prompt(clock):
    def give_a_word(message, chance):
        return Move(text="moon") if message.text.startswith("Due") else None

    async with playing(clock, [join_lobby, give_a_word]) as party:
        await last_reads(party, party.players[1:], "Heard moon")
    prompt, word, _ = party.players[1].person.chat.messages[-3:]
    assert word.reply_to is prompt
