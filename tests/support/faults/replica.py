"""Runs a bot or a worker for the simulation: `replica bot|worker SEED [BREAKAGE]`.

A breakage edits the source of the Lua scripts as this process loads them. The product has no
switch for it.
"""

import os
import signal
import sys
from random import Random

from tgbot.store import scripts

CALL_TIMEOUT_S = 1.0
DRAWINGS_A_LIFE = 40

_SKIP_MARKS = """function operations.file(w)
  if w.lasting and w.priority ~= ANSWER and not is_group(w.box) then return end"""
_DROP_FAILED = """if receipt.verdict == 'failed' then redis.call('DEL', key) receipt.rest = nil end
if not receipt.rest and redis"""

# The script, a piece of it, and what takes its place.
BREAKAGES = {
    "dedupe": [
        ("load", "redis.call('EXISTS', SEEN .. ARGV[1])", "0"),
        ("commit", "return {'repeat', now, 0}", ""),
    ],
    "versions": [("commit", "return {'conflict', now, 0}", "")],
    # A commit that changes a game forgets to mark the chat of a player who now owes a move.
    "marks": [("commit", "function operations.file(w)", _SKIP_MARKS)],
    # A call that failed counts as made.
    "outbox": [("receipt", "if not receipt.rest and redis", _DROP_FAILED)],
}


def break_scripts(edits):
    sources = {name: scripts.source(name) for name, _, _ in edits}
    for name, old, new in edits:
        assert old in sources[name], f"{name}.lua no longer holds {old!r}"
        sources[name] = sources[name].replace(old, new)
    intact = scripts.source
    scripts.source = lambda name: sources.get(name) or intact(name)


def misaddress():
    """What was drawn for one chat also goes to the chat before it."""
    from tgbot.outbound.delivery import Delivery

    deliver, boxes = Delivery.deliver, []

    async def deliver_twice(self, box, call, subject):
        boxes.append(box)
        if len(boxes) > 1 and boxes[-2] != box and type(call).__name__ == "Send":
            await deliver(self, boxes[-2], call, subject)
        return await deliver(self, box, call, subject)

    Delivery.deliver = deliver_twice


def die_before_drawing():
    """SIGKILL strikes when some commit's marks have been claimed, and nothing is drawn yet."""
    from tgbot.chat.projector.projector import Projector

    project, left = Projector.project, iter(range(DRAWINGS_A_LIFE))

    async def project_or_die(self, parcel, deliver):
        if next(left, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)
        return await project(self, parcel, deliver)

    Projector.project = project_or_die


def run_bot(seed):
    import uvloop

    from tgbot import wiring
    from tgbot.logs import configure_logging
    from tgbot.service import dealing
    from tgbot.settings import load_settings

    if "dying" in sys.argv:
        die_before_drawing()
    if "addresses" in sys.argv:
        misaddress()
    settings, chance = load_settings(), Random(seed)
    configure_logging(settings)
    dealing.new_seed = lambda: chance.getrandbits(63)
    uvloop.run(wiring.run_bot(settings, wiring.Tuning(call_timeout_s=CALL_TIMEOUT_S)))


def run_worker():
    from workers.cli import main

    main([])


if __name__ == "__main__":
    role, seed, *breakages = sys.argv[1:]
    # Before the rest of the product is imported, since that takes `source` by name.
    break_scripts([edit for name in breakages for edit in BREAKAGES.get(name, ())])
    run_bot(seed) if role == "bot" else run_worker()
