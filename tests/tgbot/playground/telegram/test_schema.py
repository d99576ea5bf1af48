"""The local Telegram against the machine-readable Bot API, where a copy is at hand."""

import json
import os
from pathlib import Path

import msgspec.inspect as inspect
import pytest

from tests.tgbot.playground.conftest import picture
from tests.tgbot.playground.telegram.conftest import keyboard
from tgbot.playground.telegram.schema import METHODS

SCALARS = {"Integer": int, "String": str, "Boolean": bool}


@pytest.fixture(scope="module")
def spec():
    if not (path := os.environ.get("BOT_API_SPEC")):
        pytest.skip("BOT_API_SPEC names no copy of telegram-bot-api-spec's api.json.")
    return json.loads(Path(path).read_text())


def declared_as(spec, declared, name):
    """Whether a declared type is the specification's type of this name."""
    match declared:
        case inspect.UnionType():
            return declared_as(spec, declared.types[0], name)
        case inspect.VarTupleType():
            item = name.removeprefix("Array of ")
            return item != name and declared_as(spec, declared.item_type, item)
        case inspect.StructType() if name in spec["types"]:
            entry = spec["types"][name]
            entries = [spec["types"][subtype] for subtype in entry.get("subtypes", [name])]
            return any(not misdeclared(spec, declared, entry) for entry in entries)
        case inspect.StrType() | inspect.LiteralType():
            return name in ("String", "InputFile")
        case inspect.IntType() | inspect.FloatType():
            return name == "Integer"
    return isinstance(declared, inspect.BoolType) and name == "Boolean"


def misdeclared(spec, struct, entry):
    fields = {field["name"]: field for field in entry.get("fields", [])}
    required = {name for name, field in fields.items() if field["required"]}
    return (required - {field.name for field in struct.fields if field.required}) | {
        field.name
        for field in struct.fields
        if not any(
            declared_as(spec, field.type, name)
            for name in fields.get(field.name, {}).get("types", [])
        )
    }


def conforms(spec, value, name):
    if name in SCALARS:
        return type(value) is SCALARS[name]
    if name.startswith("Array of "):
        return all(conforms(spec, item, name.removeprefix("Array of ")) for item in value)
    entry = spec["types"][name]
    if "subtypes" in entry:
        return any(conforms(spec, value, subtype) for subtype in entry["subtypes"])
    fields = {field["name"]: field for field in entry.get("fields", [])}
    required = {name for name, field in fields.items() if field["required"]}
    return required <= value.keys() <= fields.keys() and all(
        any(conforms(spec, item, name) for name in fields[key]["types"])
        for key, item in value.items()
    )


@pytest.mark.parametrize("method", METHODS)
def test_each_declared_method_and_field_is_telegrams(spec, method):
    (entry,) = [entry for name, entry in spec["methods"].items() if name.lower() == method]
    assert misdeclared(spec, inspect.type_info(METHODS[method]), entry) == set()


async def test_every_kind_of_update_has_telegrams_shape(spec, telegram, bot, hook, ann, bob):
    basic, forum = telegram.group("A", ann, kind="group"), telegram.group("B", ann, forum=True)
    await basic.add_bot()
    await basic.restrict_bot(muted=True)
    await (await basic.migrate()).remove_bot()
    await forum.add_bot(admin=True)
    await forum.join(bob)
    topic = await forum.create_topic("Games")
    await bob.say("/play", forum, topic=topic, as_channel=True)
    await forum.close_topic(topic)
    await forum.reopen_topic(topic)
    await forum.leave(bob)
    caption = f'<a href="tg://user?id={ann.id}">A</a> <tg-time unix="1" format="r">B</tg-time>'
    await bot.send_photo(ann.id, picture(), caption, parse_mode="HTML", reply_markup=keyboard("a"))
    photo = ann.chat.messages[-1]
    await ann.press(photo, "a")
    await ann.edit(await ann.say("one", reply_to=photo), "two")
    await ann.delete(photo)
    await ann.press(photo, "a")
    await ann.send_voice()
    await ann.send_sticker()
    await ann.send_document("cards.txt", b"x", caption="Mine")
    forward = await ann.forward(await bob.say("/start"))
    await ann.react(forward)
    await ann.pin(forward)
    await ann.set_auto_delete(86400)
    await ann.allow_writing()
    await ann.block()
    assert len(hook.updates) == 30
    assert [update for update in hook.updates if not conforms(spec, update, "Update")] == []
    assert not conforms(spec, {"update_id": 1, "message": {"message_id": 1}}, "Update")
