import pytest
from telegram.error import ChatMigrated

from tests.tgbot.playground.conftest import picture
from tests.tgbot.playground.telegram.conftest import keyboard


async def test_privacy_mode_passes_only_what_is_meant_for_the_bot(bot, hook, ann, group):
    for text in ("hello", "@yesnope_bot hi", "/early", "/a@other_bot", "/named@yesnope_bot"):
        await ann.say(text, group)
    await bot.send_message(group.id, "Hello")
    await ann.say("reply", reply_to=group.messages[-1])
    await ann.say("/bare", group)
    other = await group.other_bot_says("Me too")
    await ann.say("/late", group)
    await ann.say("/taken@yesnope_bot", reply_to=other)
    assert hook.texts == ["/named@yesnope_bot", "reply", "/bare"]


async def test_an_admin_bot_hears_everything(telegram, hook, ann):
    group = telegram.group("Friends", ann)
    await group.add_bot(admin=True)
    await ann.say("hello", group)
    assert hook.texts == ["hello"]


async def test_a_startgroup_link_adds_the_bot_and_starts_it(telegram, hook, ann):
    group = telegram.group("Friends", ann)
    await ann.open_link("https://t.me/yesnope_bot?startgroup=hi", group)
    assert group.has_bot
    assert hook.texts == ["/start@yesnope_bot hi"]


async def test_an_anonymous_admin_writes_as_the_group_and_presses_as_themselves(
    bot, hook, ann, bob, group
):
    group.promote(bob, anonymous=True)
    await bot.send_message(group.id, "Lobby", reply_markup=keyboard("Join"))
    await bob.say("/end", group)
    await ann.say("/end", group, as_channel=True)
    await bob.press(group.with_button("Join"), "Join")
    anonymous, channel = hook.messages
    assert (anonymous["from"]["id"], anonymous["sender_chat"]["id"]) == (1087968824, group.id)
    assert (channel["from"]["id"], channel["sender_chat"]["type"]) == (136817688, "channel")
    assert hook.updates[-1]["callback_query"]["from"]["id"] == bob.id
    assert [admin.user.id for admin in await bot.get_chat_administrators(group.id)] == [ann.id]


async def test_a_topic_message_seems_to_reply_to_the_topics_creation(telegram, hook, ann):
    forum = telegram.group("Forum", ann, forum=True)
    await forum.add_bot()
    await ann.say("/a@yesnope_bot", forum, topic=await forum.create_topic("Games", 42))
    await ann.say("/b@yesnope_bot", forum)
    in_topic, in_general = hook.messages[-2:]
    assert (in_topic["message_thread_id"], in_topic["is_topic_message"]) == (42, True)
    assert in_topic["reply_to_message"]["forum_topic_created"]["name"] == "Games"
    assert not in_general.keys() & {"message_thread_id", "is_topic_message", "reply_to_message"}


async def test_a_reply_chain_has_a_thread_id_but_is_no_topic(bot, hook, ann, group):
    sent = await bot.send_message(group.id, "Hello", message_thread_id=77)
    await ann.say("hi", reply_to=group.messages[-1])
    assert hook.messages[0]["message_thread_id"] == sent.id
    assert "is_topic_message" not in hook.messages[0]


async def test_closed_and_deleted_topics_take_no_posts(telegram, bot, ann, refusal):
    forum = telegram.group("Forum", ann, forum=True)
    await forum.add_bot()
    topic = await forum.create_topic("Games")

    def send(thread):
        return bot.send_message(forum.id, "x", message_thread_id=thread)

    assert "thread not found" in await refusal(send(1))
    for closed in (topic, None):
        await forum.close_topic(closed)
        assert "TOPIC_CLOSED" in await refusal(send(closed))
    await forum.reopen_topic(topic)
    await send(topic)
    assert forum.messages[-1].topic == topic
    await forum.delete_topic(topic)
    assert "thread not found" in await refusal(send(topic))


@pytest.mark.parametrize("first", ["old", "new"])
async def test_a_migration_sends_two_notices_and_redirects_sends(telegram, bot, hook, ann, first):
    old = telegram.group("Friends", ann, kind="group")
    await old.add_bot()
    new = await old.migrate(first)
    notices = hook.messages[-2:] if first == "old" else hook.messages[:-3:-1]
    assert (notices[0]["migrate_to_chat_id"], notices[1]["migrate_from_chat_id"]) == (
        new.id,
        old.id,
    )
    with pytest.raises(ChatMigrated) as moved:
        await bot.send_message(old.id, "x")
    assert (await bot.send_message(moved.value.new_chat_id, "x")).chat.id == new.id


async def test_a_restricted_removed_or_orphaned_bot_is_refused(bot, hook, group, refusal):
    await group.restrict_bot(photos=False)
    assert "rights to send photos" in await refusal(bot.send_photo(group.id, picture()))
    await group.restrict_bot(muted=True)
    assert "rights to send text" in await refusal(bot.send_message(group.id, "x"))
    await group.restrict_bot()
    await group.remove_bot()
    assert "kicked from the supergroup" in await refusal(bot.send_message(group.id, "x"))
    await group.add_bot()
    await bot.send_message(group.id, "x")
    await group.delete()
    assert "group chat was deleted" in await refusal(bot.send_message(group.id, "x"))
    changes = [update["my_chat_member"] for update in hook.updates if "my_chat_member" in update]
    statuses = " ".join(change["new_chat_member"]["status"] for change in changes)
    assert statuses == "restricted restricted member kicked member left"


async def test_a_member_can_leave_unannounced(bot, hook, bob, group):
    assert (await bot.get_chat_member(group.id, bob.id)).status == "member"
    await group.leave(bob, tell=False)
    assert (await bot.get_chat_member(group.id, bob.id)).status == "left"
    assert hook.updates == []


async def test_where_members_are_hidden_only_an_admin_can_ask_about_one(bot, bob, group, refusal):
    group.hides_members = True
    assert "ADMIN_REQUIRED" in await refusal(bot.get_chat_member(group.id, bob.id))
    assert (await bot.get_chat_member(group.id, bot.id)).status == "member"
    await group.add_bot(admin=True)
    assert (await bot.get_chat_member(group.id, bob.id)).status == "member"


async def test_a_bot_can_leave_a_group_and_is_told_so(telegram, bot, hook, ann, group, refusal):
    assert "private chats" in await refusal(bot.leave_chat(ann.id))
    await bot.leave_chat(group.id)
    await telegram.until(lambda: not telegram.undelivered)
    (change,) = [update["my_chat_member"] for update in hook.updates if "my_chat_member" in update]
    assert (change["from"]["id"], change["new_chat_member"]["status"]) == (bot.id, "left")
    assert "not a member" in await refusal(bot.send_message(group.id, "x"))
    assert "not a member" in await refusal(bot.leave_chat(group.id))


async def test_what_a_bot_may_delete_in_a_group(telegram, bot, hook, ann, refusal):
    forum = telegram.group("Forum", ann, forum=True)
    await forum.add_bot()
    topic, anns = await forum.create_topic("Games"), await ann.say("mine", forum)
    assert await (await bot.send_message(forum.id, "its own")).delete()
    assert "can't be deleted" in await refusal(bot.delete_message(forum.id, anns.id))
    await forum.add_bot(admin=True)
    assert await bot.delete_message(forum.id, anns.id)
    assert "can't be deleted" in await refusal(bot.delete_message(forum.id, topic))
