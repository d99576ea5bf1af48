"""Updates as Telegram words them."""

import re

BOT_ID, BOT_NAME = 424242, "yesnope_bot"
ADA = {"id": 7001, "is_bot": False, "first_name": "Ada", "language_code": "en"}
BOT = {"id": BOT_ID, "is_bot": True, "first_name": "yesnope"}
PRIVATE = {"id": ADA["id"], "type": "private"}
GROUP = {"id": -1001, "type": "supergroup", "title": "Friends"}


def message(text, chat=PRIVATE, **fields):
    if command := re.match(r"/\w+(@\w+)?", text, re.ASCII):
        fields = {
            "entities": [{"type": "bot_command", "offset": 0, "length": command.end()}]
        } | fields
    return {"message_id": 5, "date": 1, "chat": chat, "from": ADA, "text": text} | fields


def said(text, chat=PRIVATE, **fields):
    return {"update_id": 1, "message": message(text, chat, **fields)}


def tapped(data, chat=PRIVATE, **fields):
    query = {"id": "9", "from": ADA, "message": message("Menu", chat, **fields), "data": data}
    return {"update_id": 2, "callback_query": query}


def standing(old, new, chat=GROUP, **rights):
    change = {
        "chat": chat,
        "from": ADA,
        "old_chat_member": {"status": old},
        "new_chat_member": {"status": new} | rights,
    }
    return {"update_id": 3, "my_chat_member": change}
