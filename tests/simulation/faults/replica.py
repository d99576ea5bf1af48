"""Runs a bot or a worker for the simulation: `replica bot|worker SEED [BREAKAGE]`.

A breakage edits the source of the Lua scripts as this process loads them. The product has no
switch for it.
"""

import sys
from random import Random

from tgbot.store import scripts

CALL_TIMEOUT_S = 1.0

# The script, a piece of it, and what takes its place.
BREAKAGES = {
    "dedupe": [
        ("load", "redis.call('EXISTS', SEEN .. ARGV[1])", "0"),
        ("commit", "return 'repeat'", ""),
    ],
    "versions": [("commit", "return 'conflict'", "")],
    # A post that failed counts as delivered.
    "outbox": [("next", "verdict == 'dropped'", "verdict == 'dropped' or verdict == 'failed'")],
    # A post also goes to another chat of the same commit.
    "addresses": [
        (
            "commit",
            "post = queue",
            "post = function(box, ...) queue(next(boxes) or box, ...) queue(box, ...) end",
        )
    ],
}


def break_scripts(edits):
    sources = {name: scripts.source(name) for name, _, _ in edits}
    for name, old, new in edits:
        assert old in sources[name], f"{name}.lua no longer holds {old!r}"
        sources[name] = sources[name].replace(old, new)
    intact = scripts.source
    scripts.source = lambda name: sources.get(name) or intact(name)


def run_bot(seed):
    import uvloop

    from tgbot import wiring
    from tgbot.logs import configure_logging
    from tgbot.service import dealing
    from tgbot.settings import load_settings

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
    break_scripts([edit for name in breakages for edit in BREAKAGES[name]])
    run_bot(seed) if role == "bot" else run_worker()
