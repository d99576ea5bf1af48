"""Keeps children running until it is told to stop."""

import logging
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tgbot.launcher.child import Child

TICK_S = 0.05
RECHECK_S = 0.1
FIRST_DELAY_S = 0.1
LONGEST_DELAY_S = 10.0
STEADY_AFTER_S = 5.0

log = logging.getLogger("yesnope")


@dataclass
class Watch:
    """When a child was last started, and when it may be started next."""

    child: Child
    started_at_s: float
    due_at_s: float = 0.0
    delay_s: float = 0.0


def supervise(children: Sequence[Child], chores: Sequence[Callable[[], None]] = ()) -> int:
    """Run the children, and each chore on every tick, until a signal or a fault in the set-up.

    Children stop in reverse order. The result is the exit code: 0, or `EX_CONFIG` if a child
    ended with that, having printed what is wrong. Starting it again would not help.
    """
    watches = [Watch(child, started_at_s=time.monotonic()) for child in children]
    last_death_s = 0.0
    with _stop_signals() as signals, ExitStack() as stops:
        for child in children:
            stops.callback(child.stop)
        while not signals:
            for watch in watches:
                if not watch.child.started:
                    _start_if_due(watch)
                elif (code := watch.child.exit_code) is not None:
                    # A child that finds Redis gone blames the set-up too, but that passes.
                    undisturbed = watch.started_at_s > last_death_s
                    if code == os.EX_CONFIG and undisturbed and watch.child.may_start():
                        return code
                    last_death_s = time.monotonic()
                    _schedule_restart(watch, code)
            for chore in chores:
                chore()
            time.sleep(TICK_S)
    return 0


def restart_delay_s(last_delay_s: float, uptime_s: float) -> float:
    """Twice as long after each quick death, and short again after a steady run."""
    if uptime_s >= STEADY_AFTER_S:
        return FIRST_DELAY_S
    return min(max(2 * last_delay_s, FIRST_DELAY_S), LONGEST_DELAY_S)


def _start_if_due(watch: Watch) -> None:
    if time.monotonic() < watch.due_at_s:
        return
    if not watch.child.may_start():
        watch.due_at_s = time.monotonic() + RECHECK_S
        return
    watch.started_at_s = time.monotonic()
    try:
        watch.child.start()
    except OSError as error:
        # Out of memory, say, or the program is being upgraded.
        log.error("The %s could not be started: %s", watch.child.name, error)
        watch.due_at_s = time.monotonic() + LONGEST_DELAY_S


def _schedule_restart(watch: Watch, code: int) -> None:
    watch.child.stop()
    now_s = time.monotonic()
    watch.delay_s = restart_delay_s(watch.delay_s, now_s - watch.started_at_s)
    watch.due_at_s = now_s + watch.delay_s
    cause = f"signal {-code}" if code < 0 else f"exit code {code}"
    log.warning("The %s ended with %s; restarting in %g s", watch.child.name, cause, watch.delay_s)


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """Collect the signals that ask for a stop."""
    received: list[int] = []
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        numbers.append(signal.SIGHUP)
    before = {n: signal.signal(n, lambda number, _: received.append(number)) for n in numbers}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
