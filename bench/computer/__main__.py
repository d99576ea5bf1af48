"""`python -m bench.computer`: the figures of docs/computer.md, as Markdown."""

from itertools import combinations
from math import comb
from pathlib import Path

import click

from bench.computer import sheets
from bench.computer.cases import (
    HELD_OUT,
    TUNING_BOARDS,
    found,
    read_cases,
    tuning_cases,
    write_cases,
)
from bench.computer.costs import costs
from bench.report import section, table, target
from engine.yesss.computer.spelling import fold
from engine.yesss.computer.tables import associations, languages, unsaid
from engine.yesss.objects import object_ids

FILE = click.Path(dir_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.pass_context
def main(context: click.Context) -> None:
    """Measure the computer player. With no command: its costs, and then the held-out clues."""
    if context.invoked_subcommand is None:
        context.invoke(measure_costs)
        context.invoke(held_out)


@main.command("costs")
@click.option("--boards", type=click.IntRange(1), default=100, help="For each move and language.")
def measure_costs(boards: int) -> None:
    """The time of a move, a worker's memory, and the size of the data."""
    click.echo(costs(boards))


@main.command("held-out")
def held_out() -> None:
    """Guess the clues of bench/clues/, and count the pairs that share a word."""
    rows = []
    for language in languages():
        cases = read_cases(HELD_OUT / f"{language}.tsv")
        right, wanted = found(cases, language), 0.55 if language == "en" else 0.45
        share, sharing = right / len(cases), _pairs_sharing_a_word(language)
        guessed = f"{right} of {len(cases)}, {share:.0%}"
        met = target(f"{wanted:.0%}", share >= wanted), target("90%", sharing >= 0.9)
        rows.append((language, guessed, met[0], f"{sharing:.1%}", met[1]))
    columns = ("Language", "Pairs found", "Target", "Pairs that share a word", "Target")
    click.echo(section("Guessing", table(columns, rows)))


@main.command()
def tuning() -> None:
    """Guess the tuning clues. Judge a change by these, so that the others stay held out."""
    for language in languages():
        cases = tuning_cases(language)
        click.echo(f"{language}: {found(cases, language) / len(cases):.1%}")
    cases = read_cases(TUNING_BOARDS)
    click.echo(f"en, on their own boards: {found(cases, 'en') / len(cases):.1%}")


@main.command()
@click.argument("language", type=click.Choice(languages()))
@click.argument("key", type=FILE)
@click.option("--seed", default=1, help="Another seed deals other boards.")
def sheet(language: str, key: Path, seed: int) -> None:
    """Print 100 of the computer's clues for a reader to guess, and write their pairs to KEY."""
    cases = sheets.own_clues(language, seed)
    write_cases(key, cases)
    click.echo(sheets.sheet(cases, language), nl=False)


@main.command()
@click.argument("key", type=EXISTING_FILE)
@click.argument("answers", type=EXISTING_FILE)
def mark(key: Path, answers: Path) -> None:
    """Score a reader's answers to a sheet, and list the misses."""
    cases = read_cases(key)
    missed = sheets.misses(cases, answers.read_text(encoding="utf-8"))
    click.echo("\n".join([*missed, f"{len(cases) - len(missed)} of {len(cases)} guessed"]))


def _pairs_sharing_a_word(language: str) -> float:
    """Only words that it may say count."""
    sayable = (associations(each, language).keys() - unsaid(language) for each in object_ids())
    lines = [set(map(fold, words)) for words in sayable]
    return sum(not a.isdisjoint(b) for a, b in combinations(lines, 2)) / comb(len(lines), 2)


if __name__ == "__main__":
    main()
