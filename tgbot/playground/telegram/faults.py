"""What a test can make go wrong between Telegram and the bot."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from tgbot.playground.telegram.errors import Refusal
from tgbot.playground.telegram.log import Call


class Lost(Enum):
    """The call takes effect, but the bot never learns so."""

    CONNECTION_DROPS = auto()
    REPLY_HANGS = auto()


@dataclass(frozen=True, slots=True)
class Intercepted:
    """A relay, a proxy or a hotel's login page answers, and Telegram never sees the call."""

    status: int
    body: str = "<html><body><h1>Access denied</h1></body></html>"


Fault = Refusal | Lost | Intercepted


@dataclass
class Faults:
    on_call: Callable[[Call], Fault | None] | None = None
    """Asked before each call. A refusal is returned in place of carrying the call out."""
    deliver_twice: bool = False
    """Each update is delivered again, with the same id, after the bot has acknowledged it."""
    update_delay_s: Callable[[], float] | None = None
    """Real seconds for which to hold each new update back. Unequal delays reorder them."""
    on_download: Intercepted | None = None
    """What comes in the place of every file."""
    _planned: list[tuple[str, int | None, Fault]] = field(default_factory=list)

    def fail_next(
        self, method: str, fault: Fault, *, chat_id: int | None = None, times: int = 1
    ) -> None:
        self._planned += [(method, chat_id, fault)] * times

    def striking(self, call: Call) -> Fault | None:
        for index, (method, chat_id, fault) in enumerate(self._planned):
            if method == call.method and chat_id in (None, call.chat_id):
                del self._planned[index]
                return fault
        return self.on_call(call) if self.on_call else None
