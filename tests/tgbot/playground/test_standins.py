from contextlib import asynccontextmanager

from tests.support.playground.tiny_bot import tiny_bot
from tests.tgbot.playground.conftest import TOKEN
from tgbot.playground import standins
from tgbot.playground.habits import Move
from tgbot.playground.habits.move import offered
from tgbot.playground.habits.seating import join_lobby
from tgbot.playground.page import playground
from tgbot.playground.party import Party
from tgbot.playground.telegram import LocalTelegram, Pressed


def get_ready(message, seat):
    return Move(message, ready) if (ready := offered(message, "ready")) else None


@asynccontextmanager
async def playing(clock, habits=(join_lobby, get_ready), slowness=0):
    party = Party(LocalTelegram(TOKEN, clock.now_ms), clock, habits, slowness)
    async with playground(party), tiny_bot(party.telegram):
        yield party


async def last_reads(party, players, text):
    def done():
        chats = [player.person.chat.messages for player in players]
        return all(messages and messages[-1].text == text for messages in chats)

    await party.telegram.until(done, 60)


def presses(party, player):
    pressed = [entry.press for entry in party.telegram.log if isinstance(entry, Pressed)]
    return [press.label for press in pressed if press.user is player.person]


async def test_only_stand_ins_play_until_the_visitors_seat_is_handed_to_one(clock):
    async with playing(clock) as party:
        visitor, *stand_ins = party.players
        await last_reads(party, stand_ins, "You chose ready")
        assert presses(party, visitor) == []
        visitor.stand_in.playing = True
        party.telegram.touch()
        await last_reads(party, [visitor], "You chose ready")
    for player in party.players:
        assert presses(party, player) == ["Rejoindre", "Ready"]
        assert player.person.chat.messages[0].text == "/start seat"
    assert party.telegram.refused == []


async def test_a_tap_that_changed_nothing_is_made_again(clock, monkeypatch):
    def press_in_vain(message, seat):
        return Move(message, [message.button("Leave")])

    monkeypatch.setattr(standins, "RECONSIDER_S", 0.05)
    async with playing(clock, [press_in_vain]) as party:
        await party.telegram.until(lambda: len(presses(party, party.players[1])) > 1, 60)
    assert set(presses(party, party.players[1])) == {"Leave"}


async def test_a_stand_in_that_is_still_thinking_moves_before_the_clock_skips(clock):
    async with playing(clock, slowness=1000) as party:
        mina, start_ms = party.players[1], clock.ms
        await mina.person.say("/start")
        await party.telegram.until(lambda: mina.person.chat.with_button("Ready"), 60)
        await party.skip_hour()
    [pressed] = [entry.press for entry in party.telegram.log if isinstance(entry, Pressed)]
    assert (pressed.label, pressed.pressed_ms) == ("Ready", start_ms)
    assert clock.ms == start_ms + 3_600_000
