"""What comes of each refusal that the Bot API can give a post."""

import pytest

from engine.yesss.objects import object_ids
from tests.support.post_office import PostOffice
from tests.support.stack import running_stack
from tgbot.outbound.client import open_client
from tgbot.outbound.delivery import Delivery
from tgbot.outbound.photos import Photos
from tgbot.playground.telegram import Lost, errors
from tgbot.requests import Blocked, BotStanding, Migrated, Place, Standing
from tgbot.screens.message import Attachment, Button, Message, Picture
from tgbot.screens.yesss.parts import draw
from tgbot.store.boxes import Box

OLD = Message("<b>old</b>", [[Button("Go", "p:-:go")]])
NEW = Message("<b>new</b> &lt;3", [[Button("Go", "p:-:go")]])
# How the chat shows them.
AS_IT_WAS, WHOLE = "<b>old</b> [Go]", "<b>new</b> &lt;3 [Go]"
NO_MARKUP, NO_BUTTONS = "new &lt;3 [Go]", "<b>new</b> &lt;3"

BAD_HTML = errors.bad_request('can\'t parse entities: Unsupported start tag "x" at byte offset 0')
NO_CAPTION_TO_EDIT = errors.bad_request("there is no caption in the message to edit")
OVERTAKEN = errors.bad_request("canceled by new edit message request")
REMOVED, GAGGED = Standing.REMOVED, Standing.GAGGED

# The refusal; what the chat shows after a send, and after an edit; what the service is told.
# None stands where that call cannot meet the refusal.
TABLE = [
    (errors.NEVER_STARTED, [], None, Blocked),
    (errors.BLOCKED, [], [AS_IT_WAS], Blocked),
    (errors.DEACTIVATED, [], [AS_IT_WAS], Blocked),
    (errors.CHAT_NOT_FOUND, [], None, Blocked),
    (errors.CHAT_NOT_FOUND, [], [AS_IT_WAS], REMOVED),
    (errors.kicked("group"), [], None, REMOVED),
    (errors.kicked("supergroup"), [], [AS_IT_WAS], REMOVED),
    (errors.not_a_member("group"), [], None, REMOVED),
    (errors.not_a_member("supergroup"), [], [AS_IT_WAS], REMOVED),
    (errors.GROUP_DELETED, [], [AS_IT_WAS], REMOVED),
    (errors.MUTED, [], None, GAGGED),
    (errors.NO_WRITE_ACCESS, [], [AS_IT_WAS], GAGGED),
    (errors.WRITE_FORBIDDEN, [], [AS_IT_WAS], GAGGED),
    (errors.TOPIC_CLOSED, [], [AS_IT_WAS], GAGGED),
    (errors.NOT_MODIFIED, None, [AS_IT_WAS], None),
    (errors.EDIT_TARGET_GONE, None, [AS_IT_WAS, WHOLE], None),
    (errors.NO_TEXT_TO_EDIT, None, [AS_IT_WAS, WHOLE], None),
    (NO_CAPTION_TO_EDIT, None, [AS_IT_WAS, WHOLE], None),
    (errors.CANNOT_EDIT, None, [AS_IT_WAS, WHOLE], None),
    (OVERTAKEN, None, [WHOLE], None),
    (BAD_HTML, [NO_MARKUP], [NO_MARKUP], None),
    (errors.TEXT_TOO_LONG, [NO_MARKUP], None, None),
    (errors.RAW_TEXT_TOO_LONG, [NO_MARKUP], None, None),
    (errors.MESSAGE_TOO_LONG, None, [NO_MARKUP], None),
    (errors.BUTTON_DATA_INVALID, [NO_BUTTONS], [NO_BUTTONS], None),
    (errors.KEYBOARD_TOO_BIG, [NO_BUTTONS], [NO_BUTTONS], None),
    (errors.BUTTON_WITHOUT_ACTION, [NO_BUTTONS], [NO_BUTTONS], None),
    (errors.flood(7), [WHOLE], [WHOLE], None),
    (errors.UNKNOWN_METHOD, [WHOLE], [WHOLE], None),
    (errors.UNAUTHORIZED, [WHOLE], [WHOLE], None),
    (errors.INTERNAL_ERROR, [WHOLE], [WHOLE], None),
    (errors.BAD_GATEWAY, [WHOLE], [WHOLE], None),
    (Lost.CONNECTION_DROPS, [WHOLE, WHOLE], [WHOLE], None),
]
CASES = [
    pytest.param(method, fault, shows, told, id=f"{method}-{getattr(fault, 'description', fault)}")
    for fault, *outcomes, told in TABLE
    for method, shows in zip(("sendMessage", "editMessageText"), outcomes, strict=True)
    if shows is not None
]


class Rig:
    """Delivery to the local Telegram, with a list in the service's place."""

    def __init__(self, stack, bot):
        self.telegram, self.reports = stack.telegram, []
        self.office = PostOffice(stack.redis, flood_limits=False)
        self.person = self.telegram.user("Ada")
        self.person.chat.bot_status, self.person.chat.known_to_bot = "member", True
        photos = Photos(self.office.outbox, draw, 1)
        self._deliver = Delivery(bot, photos, self._report).deliver

    async def group(self, **kind):
        group = self.telegram.group("Friends", self.person, **kind)
        await group.add_bot(wait=False)
        return group

    async def post(self, chat, message, slot="table", topic=None, **options):
        box = Box.of_user(chat.id) if chat.kind == "private" else Box.of_group("g", chat.id)
        self.office.topic = topic
        if slot:
            await self.office.show(box, slot, message)
        else:
            await self.office.post(box, message, replaces_in=box.chat_id, **options)
        await self.drain()

    async def drain(self):
        await self.office.drain(self._deliver)

    async def _report(self, request):
        self.reports.append(request)


@pytest.fixture
async def rig(redis_url):
    async with (
        running_stack(redis_url, has_worker=False, bot=False) as stack,
        open_client(stack.settings) as bot,
    ):
        yield Rig(stack, bot)


def shown(chat):
    return [
        " ".join([message.html, *(f"[{button.text}]" for button in message.buttons)])
        for message in chat.messages
        if message.sender.is_bot
    ]


@pytest.fixture
def board():
    return Message("Turn 1", picture=Picture(object_ids()[:7], "en", "1 sun, 2 moon"))


@pytest.mark.parametrize(("method", "fault", "shows", "told"), CASES)
async def test_each_refusal_has_its_outcome_and_holds_up_nothing(rig, method, fault, shows, told):
    chat = rig.person.chat if told is Blocked else await rig.group()
    if method == "editMessageText":
        await rig.post(chat, OLD)
    rig.telegram.faults.fail_next(method, fault)
    await rig.post(chat, NEW)
    await rig.post(chat, "next", slot="")

    assert [call.method for call in rig.telegram.calls if call.injected] == [method]
    assert shown(chat) == [*shows, "next"]
    report = Blocked(chat.id, True) if told is Blocked else BotStanding(Place(chat.id, ""), told)
    assert rig.reports == ([report] if told else [])


@pytest.mark.parametrize("slot", ["table", "another"], ids=["edit", "send"])
async def test_after_a_migration_the_post_goes_to_the_new_chat(rig, slot):
    old = await rig.group(kind="group")
    await rig.post(old, OLD)
    new = await old.migrate("neither")
    await rig.post(old, NEW, slot)
    assert (shown(old), shown(new)) == ([AS_IT_WAS], [WHOLE])
    assert rig.reports == [Migrated(old.id, new.id)]


async def test_a_menu_of_the_old_chat_never_overwrites_a_message_of_the_new(rig):
    old = await rig.group(kind="group")
    new = await old.migrate("neither")
    await rig.post(new, OLD)
    await rig.post(old, NEW, slot="", replaces=new.messages[-1].id)
    assert shown(new) == [AS_IT_WAS, WHOLE]


@pytest.mark.parametrize("fault", [errors.THREAD_NOT_FOUND, errors.TOPIC_DELETED])
async def test_a_post_for_a_deleted_topic_goes_to_general(rig, fault):
    group = await rig.group(forum=True)
    topic = await group.create_topic("Games", wait=False)
    rig.telegram.faults.fail_next("sendMessage", fault)
    await rig.post(group, NEW, topic=topic)
    assert shown(group) == [WHOLE]
    assert group.messages[-1].topic is None
    assert rig.reports == [BotStanding(Place(group.id, "", topic), Standing.TOPIC_DELETED)]


@pytest.mark.parametrize("fault", [errors.NO_PHOTOS, errors.CAPTION_TOO_LONG])
async def test_a_refused_board_goes_as_text(rig, board, fault):
    rig.telegram.faults.fail_next("sendPhoto", fault)
    await rig.post(rig.person.chat, board)
    assert shown(rig.person.chat) == ["Turn 1\n\n1 sun, 2 moon"]


@pytest.mark.parametrize("fault", [errors.FILE_ID_MALFORMED, errors.FILE_ID_UNUSABLE])
async def test_a_board_whose_file_id_has_gone_bad_is_uploaded_again(rig, board, fault):
    await rig.post(rig.person.chat, board, "first")
    rig.telegram.faults.fail_next("sendPhoto", fault)
    for slot in ("second", "third"):
        await rig.post(rig.person.chat, board, slot)
    first, second, third = (message.file.id for message in rig.person.chat.messages)
    assert first != second == third


@pytest.mark.parametrize(
    ("method", "fault", "media"),
    [
        ("sendVoice", errors.NO_VOICE, {"voice": "id"}),
        ("sendVoice", errors.FILE_ID_UNUSABLE, {"voice": "id"}),
        ("sendDocument", errors.NO_DOCUMENTS, {"attachment": Attachment("a.csv", b"I ran")}),
    ],
)
async def test_of_a_refused_voice_or_file_the_caption_arrives(rig, method, fault, media):
    rig.telegram.faults.fail_next(method, fault)
    await rig.post(rig.person.chat, Message("Caption", **media))
    assert shown(rig.person.chat) == ["Caption"]


async def test_a_text_that_really_is_too_long_is_cut_and_an_empty_one_dropped(rig):
    chat = rig.person.chat
    for text in ("", " \n", "🙂" * 5000, "Ann <3"):
        await rig.post(chat, text, slot="")
    long, heart = (message.text for message in chat.messages)
    assert long.startswith("🙂" * 1000) and long.endswith("…")
    assert heart == "Ann <3"


async def test_an_unchanged_slot_costs_no_call_and_a_deleted_one_is_posted_again(rig):
    chat = rig.person.chat
    await rig.post(chat, OLD)
    await rig.post(chat, OLD)
    assert len(rig.telegram.calls) == 1
    await rig.person.delete(chat.messages[-1])
    await rig.post(chat, NEW)
    assert shown(chat) == [WHOLE]


@pytest.mark.parametrize(
    ("fault", "shows"), [(errors.flood(3), "<b>old</b>"), (errors.EDIT_TARGET_GONE, AS_IT_WAS)]
)
async def test_taking_buttons_off_is_tried_again_only_where_that_can_help(rig, fault, shows):
    chat = rig.person.chat
    await rig.post(chat, OLD)
    rig.telegram.faults.fail_next("editMessageReplyMarkup", fault)
    await rig.post(chat, None)
    assert shown(chat) == [shows]


async def test_two_ways_of_having_no_buttons_are_the_same_message(rig):
    for buttons in ([], (), [[]]):
        await rig.post(rig.person.chat, Message("settled", buttons))
    assert len(rig.telegram.calls) == 1
