"""A commit as `lua/commit.lua` reads it. Each write is tagged with the operation that makes it."""

from dataclasses import dataclass

from msgspec import Struct

from tgbot.store.boxes import Priority


@dataclass(frozen=True, slots=True)
class Dedupe:
    """Work under this key is committed at most once in `kept_s` seconds."""

    key: str
    kept_s: int


class Write(Struct, frozen=True, tag_field="op", omit_defaults=True):
    pass


class Put(Write, frozen=True, tag="put"):
    name: str
    json: str
    owner: str


class Delete(Write, frozen=True, tag="delete"):
    name: str


class SetAside(Write, frozen=True, tag="set_aside"):
    name: str


class Wake(Write, frozen=True, tag="wake"):
    name: str
    at_ms: int | None = None


class Address(Write, frozen=True, tag="address"):
    box: str
    chat_id: int


class Heard(Write, frozen=True, tag="heard"):
    box: str
    message_id: int


class File(Write, frozen=True, tag="file"):
    box: str
    subject: str
    body: str
    priority: Priority
    key: str | None = None
    lasting: bool = False
    due_ms: int | None = None


class Unfile(Write, frozen=True, tag="unfile"):
    box: str
    subject: str
    prefix: str


class KeepFor(Write, frozen=True, tag="keep_for"):
    box: str
    subject: str
    until_ms: int


class Empty(Write, frozen=True, tag="empty"):
    box: str


class Count(Write, frozen=True, tag="count"):
    name: str
    kept_days: int


class Publish(Write, frozen=True, tag="publish"):
    channel: str
    text: str


class Read(Struct, frozen=True):
    """A document as it was read. Its format and size also give away a change made by hand."""

    name: str
    version: str
    format: str
    size: int


class Commit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    now_ms: int
    version: str
    format: int
    reads: list[Read]
    writes: list[Write]
    dedupe: Dedupe | None = None
    # Set if the time was reckoned in the process: the era in which that was done.
    era: str | None = None
    # Whether to tell the couriers of other processes.
    kick: bool = False
