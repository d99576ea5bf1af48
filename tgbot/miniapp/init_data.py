"""Who opened the page, as Telegram's app vouches for it."""

import hmac
from dataclasses import dataclass
from urllib.parse import parse_qsl

import msgspec

from engine.pacing import HOUR_MS
from tgbot.requests import Person
from tgbot.screens.language import language_of

OLDEST_MS = HOUR_MS


class _User(msgspec.Struct):
    id: int
    first_name: str
    language_code: str | None = None


@dataclass(frozen=True, slots=True)
class Launch:
    person: Person
    at_ms: int


def read_init_data(init_data: str, token: str) -> Launch | None:
    """None unless Telegram signed all of it for the bot with this token."""
    try:
        fields = dict(parse_qsl(init_data, keep_blank_values=True, strict_parsing=True))
        claimed = fields.pop("hash")
        signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        key = hmac.digest(b"WebAppData", token.encode(), "sha256")
        expected = hmac.new(key, signed.encode(), "sha256").hexdigest()
        if not hmac.compare_digest(claimed.encode(), expected.encode()):
            return None
        user = msgspec.json.decode(fields["user"], type=_User)
        person = Person(user.id, user.first_name[:64], language_of(user.language_code))
        return Launch(person, int(fields["auth_date"]) * 1000)
    except (KeyError, ValueError):
        return None
