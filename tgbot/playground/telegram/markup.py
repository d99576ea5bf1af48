"""Telegram's HTML becomes plain text and entities, or is refused for Telegram's reasons."""

import re
from dataclasses import dataclass, replace

from tgbot.playground.telegram.errors import RefusedError, bad_request

MAX_ENTITIES = 100

_KINDS = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "u": "underline",
    "ins": "underline",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TAG_NAME = re.compile(r"[^\s>]*")
_ATTRIBUTE = re.compile(r"""\s*([^\s=>"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_USER_LINK = re.compile(r"tg://user\?id=([0-9]+)")
_LINK = re.compile(r"(https?|tg)://\S+")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")


@dataclass(frozen=True, slots=True)
class Entity:
    """A formatted stretch of text. Offset and length count UTF-16 units."""

    type: str
    offset: int
    length: int
    url: str | None = None
    user_id: int | None = None
    unix_time: int | None = None
    date_time_format: str | None = None
    custom_emoji_id: str | None = None


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def read(source: str, *, html: bool) -> tuple[str, tuple[Entity, ...]]:
    """The text as a reader sees it, trimmed, with its formatting and its commands."""
    untrimmed, found = _parse_html(source) if html else (source, [])
    text = untrimmed.strip(" \n\r\t")
    cut = len(untrimmed) - len(untrimmed.lstrip(" \n\r\t"))
    size = utf16_length(text)
    entities = []
    for entity in found:
        start, end = max(entity.offset - cut, 0), min(entity.offset + entity.length - cut, size)
        if (start, end - start) != (entity.offset, entity.length):
            entity = replace(entity, offset=start, length=end - start)
        if entity.length > 0:
            entities.append(entity)
    if "/" in text:
        literal = [each for each in entities if each.type in ("code", "pre", "text_link")]
        for command in _COMMAND.finditer(text):
            start = utf16_length(text[: command.start()])
            if not any(each.offset <= start < each.offset + each.length for each in literal):
                entities.append(Entity("bot_command", start, len(command[0])))
    entities.sort(key=lambda entity: (entity.offset, -entity.length))
    return text, tuple(entities[:MAX_ENTITIES])


def _parse_html(source: str) -> tuple[str, list[Entity]]:
    parts: list[str] = []
    entities: list[Entity] = []
    open_tags: list[tuple[str, int, dict[str, str]]] = []
    position = offset = 0
    while True:
        bracket = source.find("<", position)
        parts.append(_unescape(source[position:] if bracket < 0 else source[position:bracket]))
        offset += utf16_length(parts[-1])
        if bracket < 0:
            break
        if not source.startswith("</", bracket):
            name, attributes, position = _start_tag(source, bracket)
            open_tags.append((name, offset, attributes))
            continue
        if not open_tags:
            raise _unparsable(f"Unexpected end tag {_where(source, bracket)}")
        name, start, attributes = open_tags.pop()
        position = _end_tag(source, bracket, name)
        if entity := _entity(name, start, offset - start, attributes):
            entities.append(entity)
    if open_tags:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{open_tags[-1][0]}"')
    return "".join(parts), entities


def _tag_name(source: str, position: int) -> tuple[str, int]:
    name = _TAG_NAME.match(source, position)
    assert name  # The pattern matches the empty text too.
    return name[0].lower(), name.end()


def _start_tag(source: str, bracket: int) -> tuple[str, dict[str, str], int]:
    name, position = _tag_name(source, bracket + 1)
    if position < len(source) and name not in _KINDS:
        raise _unparsable(f'Unsupported start tag "{name}" {_where(source, bracket)}')
    attributes = {}
    while attribute := _ATTRIBUTE.match(source, position):
        value = attribute[2] or attribute[3] or attribute[4] or ""
        attributes[attribute[1].lower()] = _unescape(value)
        position = attribute.end()
    if not (end := _TAG_END.match(source, position)):
        raise _unparsable(f"Unclosed start tag {_where(source, bracket)}")
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {_where(source, bracket)}')
    return name, attributes, end.end()


def _end_tag(source: str, bracket: int, expected: str) -> int:
    name, position = _tag_name(source, bracket + 2)
    if not (end := _TAG_END.match(source, position)):
        raise _unparsable(f"Unclosed end tag {_where(source, bracket)}")
    if name not in ("", expected):
        where = _where(source, bracket)
        raise _unparsable(f'Unmatched end tag {where}, expected "</{expected}>", found "</{name}>"')
    return end.end()


def _entity(tag: str, offset: int, length: int, attributes: dict[str, str]) -> Entity | None:
    kind = _KINDS[tag]
    if tag == "a":
        address = attributes.get("href", "")
        if user := _USER_LINK.fullmatch(address):
            return Entity("text_mention", offset, length, user_id=int(user[1]))
        return Entity(kind, offset, length, url=address) if _LINK.fullmatch(address) else None
    if tag == "tg-time":
        unix, form = attributes.get("unix", ""), attributes.get("format", "")
        if not _TIME_FORMAT.fullmatch(form):
            raise _unparsable("Invalid date format used")
        if not re.fullmatch("[0-9]{1,10}", unix):
            raise _unparsable("Invalid Unix time used")
        return Entity(kind, offset, length, unix_time=int(unix), date_time_format=form or None)
    if tag == "tg-emoji":
        return Entity(kind, offset, length, custom_emoji_id=attributes.get("emoji-id", ""))
    if tag == "blockquote" and "expandable" in attributes:
        kind = "expandable_blockquote"
    return Entity(kind, offset, length)


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return _NAMED[reference[1]]
    code = int(reference[2]) if reference[2] else int(reference[3], 16)
    return chr(code) if 0 < code < 0x10FFFF and not 0xD800 <= code <= 0xDFFF else reference[0]


def _where(source: str, position: int) -> str:
    return f"at byte offset {len(source[:position].encode())}"


def _unparsable(reason: str) -> RefusedError:
    return RefusedError(bad_request(f"can't parse entities: {reason}"))
