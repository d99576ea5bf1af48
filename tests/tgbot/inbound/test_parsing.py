import copy

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.updates import (
    ADA,
    BOT,
    BOT_ID,
    BOT_NAME,
    GROUP,
    PRIVATE,
    message,
    said,
    standing,
    tapped,
)
from tgbot.chat.routing import first_document
from tgbot.inbound.parsing import request_of
from tgbot.inbound.updates import Update
from tgbot.requests import Blocked, Command, Migrated, Request, Standing

FROM_BOT = message("A prompt", GROUP) | {"from": BOT, "message_id": 4}
KEYBOARD = {"inline_keyboard": [[{"text": "Rules", "callback_data": "r:yesss:-"}]]}
SAMPLES = [
    said("/kick@yesnope_bot Ben", GROUP, reply_to_message=message("Hi", GROUP)),
    said("moon", GROUP, reply_to_message=FROM_BOT, message_thread_id=2, is_topic_message=True),
    said("", document={"file_id": "f", "file_name": "cards.txt", "file_size": 9}),
    said("/end", GROUP, sender_chat=GROUP),
    said("", GROUP, left_chat_member=ADA),
    said("", GROUP, migrate_to_chat_id=-1002),
    {"update_id": 1, "edited_message": message("moon")},
    tapped("g:abc:1:p:1", GROUP, reply_markup=KEYBOARD),
    standing("left", "member"),
]
VALUES = st.one_of(
    st.sampled_from([None, True, 0, -1, 2**53, "", "private", "channel", "/", {}, [], BOT, GROUP]),
    st.text(max_size=20),
)


def read(update):
    return request_of(msgspec.convert(update, Update), BOT_ID, BOT_NAME)


def places_in(value):
    for key, inner in value.items():
        yield value, key
        if isinstance(inner, dict):
            yield from places_in(inner)


@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_update_is_refused_ignored_or_a_request_that_can_be_routed(sample, data):
    update = copy.deepcopy(sample)
    for _ in range(data.draw(st.integers(1, 3))):
        places = list(places_in(update))
        holder, key = places[data.draw(st.integers(0, len(places) - 1))]
        holder[key] = copy.deepcopy(data.draw(VALUES))
    try:
        request = read(update)
    except msgspec.ValidationError:
        return
    if request is not None:
        assert isinstance(request, Request)
        assert first_document(request).partition(":")[0] in ("match", "chat", "user")


@given(
    name=st.from_regex(r"[A-Za-z0-9_]{1,32}", fullmatch=True),
    address=st.sampled_from(["", "@yesnope_bot", "@YesNope_Bot"]),
    gap=st.sampled_from([" ", "\n", "  ", "\N{NO-BREAK SPACE}"]),
    argument=st.text(),
)
def test_a_command_is_read_in_any_case_with_any_argument(name, address, gap, argument):
    command = read(said(f"/{name}{address}{gap}{argument}", GROUP))
    assert (command.name, command.argument) == (name.lower(), argument.strip())
    assert command.addressed == bool(address)


@given(st.text(min_size=1).filter(lambda text: not text.strip().startswith("/")))
def test_other_text_is_read_whole_in_private_and_in_a_group_only_as_a_reply_to_the_bot(text):
    assert read(said(text)).text == text
    assert read(said(text, GROUP)) is None
    assert read(said(text, GROUP, reply_to_message=message("Hi", GROUP))) is None
    assert read(said(text, GROUP, reply_to_message=FROM_BOT)).reply_to == 4


@pytest.mark.parametrize(
    "update",
    [
        said("/play@other_bot", GROUP),
        said("/play", {"id": -5, "type": "channel"}),
        said("/play", GROUP, is_automatic_forward=True, sender_chat={"id": -5, "type": "channel"}),
        said("/play", GROUP, **{"from": BOT}),
        said("", GROUP, left_chat_member=BOT),
        said("Hi", GROUP, reply_to_message=FROM_BOT, message_thread_id=4, is_topic_message=True),
        {"update_id": 1, "edited_message": message("/end", GROUP)},
        {"update_id": 1, "callback_query": {"id": "9", "from": ADA, "data": "r:yesss:-"}},
    ],
)
def test_what_is_not_meant_for_the_bot_is_ignored(update):
    assert read(update) is None


def test_only_the_group_itself_posts_as_an_anonymous_admin():
    admin = read(said("/end", GROUP, sender_chat=GROUP))
    channel = read(said("/end", GROUP, sender_chat={"id": -5, "type": "channel"}))
    assert isinstance(channel, Command)
    assert (admin.person, admin.anonymous_admin) == (None, True)
    assert (channel.person, channel.anonymous_admin) == (None, False)


def test_a_chain_of_replies_is_no_topic():
    assert read(said("/play", GROUP, message_thread_id=3)).place.topic is None
    assert read(said("/play", GROUP, message_thread_id=3, is_topic_message=True)).place.topic == 3


def test_a_tap_names_its_message_only_if_that_holds_the_button():
    assert read(tapped("r:yesss:-", reply_markup=KEYBOARD)).message_id == 5
    assert read(tapped("p:-:cancel", reply_markup=KEYBOARD)).message_id is None


def test_changes_of_the_bots_standing_are_told_apart():
    for update, expected in [
        (standing("left", "member"), Standing.ADDED),
        (standing("member", "administrator"), Standing.ALLOWED),
        (standing("member", "restricted", can_send_messages=False), Standing.GAGGED),
        (standing("member", "restricted", is_member=False), Standing.REMOVED),
        (standing("member", "kicked"), Standing.REMOVED),
    ]:
        assert read(update).standing is expected
    assert read(standing("member", "kicked", PRIVATE)) == Blocked(ADA["id"], blocked=True)
    assert read(said("", GROUP, migrate_from_chat_id=-4)) == Migrated(-4, GROUP["id"])
