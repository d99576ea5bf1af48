"""The buttons under a story, and what they have counted."""

from tgbot.screens.callbacks import Kind, pack
from tgbot.screens.message import Button, Rows
from tgbot.screens.scene import Scene

EMOJI = ("❤️", "😂", "😮")


def buttons(item: str, scene: Scene) -> Rows:
    counts = scene.applause.get(item, (0,) * len(EMOJI))
    return [
        [
            Button(
                f"{emoji} {count or ''}".strip(), pack(Kind.APPLAUSE, scene.match_id, item, mark)
            )
            for mark, (emoji, count) in enumerate(zip(EMOJI, counts, strict=True))
        ]
    ]


def tally(item: str, scene: Scene) -> str:
    counts = zip(EMOJI, scene.applause.get(item, ()), strict=False)
    return "  ".join(f"{emoji} {count}" for emoji, count in counts if count)
