"""What people see of the bot itself: its command menus, its descriptions and its picture."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

from tgbot.playground.telegram import errors, schema
from tgbot.playground.telegram.errors import RefusedError

MAX_COMMANDS = 100
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120
SMALLEST_PICTURE_PX = 160


@dataclass
class Profile:
    """Texts are kept by language, where `""` is for everybody else. A test that plays the bot's
    owner at @BotFather writes to the fields."""

    commands: dict[tuple[str, str], tuple[schema.BotCommand, ...]] = field(default_factory=dict)
    """By scope and language."""
    descriptions: dict[str, str] = field(default_factory=dict)
    short_descriptions: dict[str, str] = field(default_factory=dict)
    pictures: list[bytes] = field(default_factory=list, repr=False)
    """The newest comes first."""

    def carry_out(
        self, call: schema.ProfileMethod, uploads: Mapping[str, tuple[str, bytes]]
    ) -> object:
        if not re.fullmatch("([a-z]{2})?", getattr(call, "language_code", "")):
            raise RefusedError(errors.LANGUAGE_INVALID)
        match call:
            case schema.GetMyCommands():
                return self.commands.get(_menu_key(call), ())
            case schema.SetMyCommands():
                _check_commands(call.commands)
                self.commands[_menu_key(call)] = call.commands
            case schema.GetMyDescription():
                return {"description": self.descriptions.get(call.language_code, "")}
            case schema.SetMyDescription():
                if len(call.description) > MAX_DESCRIPTION:
                    raise RefusedError(errors.DESCRIPTION_INVALID)
                self.descriptions[call.language_code] = call.description
            case schema.GetMyShortDescription():
                return {"short_description": self.short_descriptions.get(call.language_code, "")}
            case schema.SetMyShortDescription():
                if len(call.short_description) > MAX_SHORT_DESCRIPTION:
                    raise RefusedError(errors.SHORT_DESCRIPTION_INVALID)
                self.short_descriptions[call.language_code] = call.short_description
            case schema.SetMyProfilePhoto():
                if call.photo.photo not in uploads:
                    raise RefusedError(errors.bad_request("a profile photo must be uploaded"))
                self.pictures.insert(0, _checked_picture(uploads[call.photo.photo][1]))
        return True


def _menu_key(call: schema.GetMyCommands | schema.SetMyCommands) -> tuple[str, str]:
    return call.scope.type if call.scope else "default", call.language_code


def _check_commands(commands: tuple[schema.BotCommand, ...]) -> None:
    if len(commands) > MAX_COMMANDS:
        raise RefusedError(errors.TOO_MANY_COMMANDS)
    for command in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", command.command):
            raise RefusedError(errors.COMMAND_INVALID)
        if not 1 <= len(command.description) <= 256:
            raise RefusedError(errors.COMMAND_DESCRIPTION_INVALID)


def _checked_picture(content: bytes) -> bytes:
    try:
        picture = Image.open(BytesIO(content), formats=["JPEG"])
    except OSError:
        raise RefusedError(errors.NOT_A_PICTURE) from None
    if min(picture.size) < SMALLEST_PICTURE_PX:
        raise RefusedError(errors.PHOTO_DIMENSIONS)
    return content
