"""The product's bot process, as `yesnope bot` runs it, but with no limit on one person's taps."""

import cProfile
import signal
from pathlib import Path

import click
import uvloop

from tgbot.logs import configure_logging
from tgbot.service import dealing
from tgbot.settings import load_settings
from tgbot.wiring import Tuning, run_bot

PROFILE = "product.prof"


@click.command()
@click.option("--flood-limits", is_flag=True)
@click.option("--same-deal", is_flag=True, help="Deal every game alike.")
def main(flood_limits: bool, same_deal: bool) -> None:
    """SIGUSR1 starts cProfile, and SIGUSR2 leaves its result in the working folder."""
    settings = load_settings()
    configure_logging(settings)
    if same_deal:
        dealing.new_seed = lambda: 1
    profile = cProfile.Profile()

    def save(*_: object) -> None:
        profile.dump_stats("unfinished.prof")
        Path("unfinished.prof").rename(PROFILE)

    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, save)
    uvloop.run(run_bot(settings, Tuning(flood_limits=flood_limits, updates_a_minute=10**9)))


if __name__ == "__main__":
    main()
