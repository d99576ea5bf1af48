"""Loads the Lua scripts, each behind the key names and the one clock."""

from functools import cache
from importlib.resources import files

from tgbot.store import keys

_WORK_ON_BOXES = ("adopt", "beat", "claim", "commit", "health", "receipt", "renew")


@cache
def source(name: str) -> str:
    folder = files("tgbot.store") / "lua"
    names = (f"local {key} = '{value}'" for key, value in vars(keys).items() if key.isupper())
    parts = ("prelude", "boxes", name) if name in _WORK_ON_BOXES else ("prelude", name)
    texts = ((folder / f"{part}.lua").read_text(encoding="utf-8") for part in parts)
    return "\n".join((*names, *texts))
