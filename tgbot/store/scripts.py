"""Loads the Lua scripts, each behind the key names and the one clock."""

from functools import cache
from importlib.resources import files

from tgbot.store import keys


@cache
def source(name: str) -> str:
    folder = files("tgbot.store") / "lua"
    names = (f"local {key} = '{value}'" for key, value in vars(keys).items() if key.isupper())
    parts = ((folder / f"{part}.lua").read_text(encoding="utf-8") for part in ("prelude", name))
    return "\n".join((*names, *parts))
