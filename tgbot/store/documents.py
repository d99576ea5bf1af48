"""What every stored document has. The service defines the kinds."""

from typing import ClassVar

from msgspec import Struct

# The one kind whose id names no person and no chat, and the one that a process keeps in memory.
MATCH = "match"
# The kind that is woken to let computers think, which is kept apart from the timers.
MINDS = "minds"


class Document(Struct, kw_only=True, omit_defaults=True):
    """A field may be added with a default. Any other change needs a migration."""

    kind: ClassVar[str]
    id: str
    wake_ms: int | None = None

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def owner(self) -> str:
        """The id of the group to tell, should this become unreadable."""
        return ""


def for_logs(name: str) -> str:
    """A match's name, or only the kind of a document whose id is a person's or a chat's."""
    kind = name.partition(":")[0]
    return name if kind == MATCH and name.isprintable() else f"a {kind}"
