"""`python -m bench`: every benchmark, or the one named. Each prints Markdown."""

import time
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path

import click
import uvloop

from bench import (
    backup,
    commands,
    costs,
    onlookers,
    pages,
    profiling,
    report,
    scale,
    sprint,
    taps,
    timers,
)
from bench.plan import Plan

Part = Callable[[Plan], Coroutine[None, None, str]]

PARTS: dict[str, tuple[Part, str]] = {
    "latency": (taps.latency, "Tap to toast, beside the baseline."),
    "throughput": (taps.throughput, "Taps a second, beside the baseline."),
    "scale": (scale.scale, "Tap to toast with 1,000 and 10,000 open games."),
    "memory": (costs.memory, "Redis memory for an open game."),
    "timers": (timers.timers, "Lateness at 100 timers a second."),
    "calls": (costs.calls, "Bot API calls for a move, and groups that fit."),
    "commands": (commands.commands, "A game's post behind an onlooker's 250 commands."),
    "sprint": (sprint.sprint, "A sprint's clues and ending, under flood limits."),
    "pages": (pages.pages, "100 sprints at once on their pages, under flood limits."),
    "crowd": (onlookers.onlookers, "What 500 onlookers cost a game's players."),
    "backup": (backup.backup, "Play during a backup of 100,000 games, and its restore."),
}


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--quick", is_flag=True, help="Tiny sizes, which only show that all runs.")
@click.option(
    "--disk",
    type=click.Path(exists=True, file_okay=False, writable=True, resolve_path=True, path_type=Path),
    # /tmp is often kept in memory, where a sync costs nothing.
    default="/var/tmp",
    show_default=True,
    help="A folder on the disk that Redis is to write to.",
)
@click.pass_context
def main(context: click.Context, quick: bool, disk: Path) -> None:
    """Measure the product on loopback. With no command, run all but the profile."""
    context.obj = Plan.quick(disk) if quick else Plan(disk=disk)
    if context.invoked_subcommand is None:
        _run(context.obj, *(part for part, _ in PARTS.values()))


def _run(plan: Plan, *parts: Part) -> None:
    click.echo(report.machine(plan.disk))
    for part in parts:
        started_s = time.monotonic()
        click.echo(uvloop.run(part(plan)))
        click.echo(f"That took {time.monotonic() - started_s:.0f} s.\n", err=True)


def _add_command(name: str, part: Part, summary: str) -> None:
    @main.command(name, help=summary)
    @click.pass_obj
    def command(plan: Plan) -> None:
        _run(plan, part)


@main.command()
@click.option("--load", type=click.Choice(list(taps.LOADS)), default=next(iter(taps.LOADS)))
@click.option(
    "--output",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Also save it, for pstats or snakeviz.",
)
@click.pass_obj
def profile(plan: Plan, load: str, output: Path | None) -> None:
    """Profile the bot process under load."""
    _run(plan, partial(profiling.profile, load=load, output=output))


if __name__ == "__main__":
    for name, (part, summary) in PARTS.items():
        _add_command(name, part, summary)
    main()
