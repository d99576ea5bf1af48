"""The `yesnope` command.

Each command imports what it needs as it runs, so that none waits for another's libraries.
"""

import os
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING, TextIO

import click

from tgbot.errors import SetupError

if TYPE_CHECKING:
    from tgbot.settings import Settings

START_TIMEOUT_S = 60
TRANSFER_TIMEOUT_S = 600


class Commands(click.Group):
    """Ends any command's `SetupError` with its one line, and an exit code that says so."""

    def invoke(self, ctx: click.Context) -> object:
        if sys.platform == "win32":
            raise click.ClickException("On Windows, run yesnope in WSL or with Docker Compose.")
        try:
            return super().invoke(ctx)
        except SetupError as error:
            click.echo(error, err=True)
            ctx.exit(os.EX_CONFIG)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="yesnope", prog_name="yesnope")
@click.pass_context
def main(context: click.Context) -> None:
    """Host the party games Yesss! and YeahNOPE in Telegram.

    With no command, run Redis, the bot and the worker on this machine; with no
    TELEGRAM_BOT_TOKEN, open the playground instead. Settings come from the
    environment and from .env in the current folder.
    """
    if context.invoked_subcommand:
        return
    settings = _prepare()
    if settings.telegram_bot_token is None:
        click.echo(
            "TELEGRAM_BOT_TOKEN is not set, so this is the playground: the whole bot, on this "
            "machine only. To serve Telegram, get a token from @BotFather."
        )
        # Parsed like the command itself, so that its variables count.
        with playground.make_context("playground", [], parent=context) as defaults:
            playground.invoke(defaults)
    else:
        from tgbot.launcher.stack import run_stack

        context.exit(run_stack(settings))


@main.command()
def bot() -> None:
    """Run one bot process, beside a Redis and a yesnope-worker."""
    settings = _prepare()
    _ = settings.token  # The likeliest fault is named first.

    import uvloop

    from tgbot.launcher.connection import connect
    from tgbot.launcher.private_redis import running_redis_url
    from tgbot.store.restore import require_whole

    url = running_redis_url(settings)
    with connect(url, START_TIMEOUT_S) as client:
        require_whole(client)
    settings = settings.model_copy(update={"redis_url": url})

    from tgbot.wiring import run_bot

    uvloop.run(run_bot(settings))


@main.command()
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="PLAYGROUND_HOST",
    help="0.0.0.0 lets in anybody who can reach this machine.  [default: 127.0.0.1]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    envvar="PLAYGROUND_PORT",
    help="The page's port.  [default: 8081, or any if that is busy]",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def playground(host: str, port: int | None, no_browser: bool) -> None:
    """Try the whole bot in a browser, with no token."""
    from tgbot.launcher.playground import run_playground

    sys.exit(run_playground(_prepare().data_dir, host, port, open_browser=not no_browser))


@main.command()
@click.option(
    "--send", is_flag=True, help="Also send the first owner one message of each kind in the games."
)
def doctor(send: bool) -> None:
    """Check the set-up, and say how to mend each fault."""
    import asyncio

    from tgbot.launcher.doctor import Level, examine

    async def report(settings: "Settings") -> bool:
        findings = await examine(settings)
        for finding in findings:
            click.echo(finding)
        # The first finding is whether Telegram knows the token.
        if send and findings[0].level is Level.OK:
            from tgbot.launcher.trial import send_samples

            async for finding in send_samples(settings):
                findings.append(finding)
                click.echo(finding)
        return any(finding.level is Level.FAULT for finding in findings)

    sys.exit(1 if asyncio.run(report(_prepare())) else 0)


@main.command()
def stats() -> None:
    """Count people, groups and games, now and over 30 days."""
    import asyncio

    from tgbot.launcher.connection import require_answer
    from tgbot.launcher.private_redis import borrowed_redis_url
    from tgbot.launcher.stats import report

    with borrowed_redis_url(_prepare()) as url:
        require_answer(url)
        click.echo(asyncio.run(report(url)))


@main.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
def backup(file: str) -> None:
    """Save all data to FILE, or with - to standard output. Games go on meanwhile."""
    from tgbot.launcher.connection import connect
    from tgbot.launcher.private_redis import borrowed_redis_url
    from tgbot.store.backup import save

    target = _file_or_stream(file, sys.stdout, "yesnope backup - > yesnope-backup.gz")
    with borrowed_redis_url(_prepare()) as url, connect(url, TRANSFER_TIMEOUT_S) as client:
        keys = save(client, target)
    place = "standard output" if file == "-" else file
    click.echo(
        f"Saved to {place} (keys: {keys:,}). It holds players' secrets: keep it safe.",
        err=file == "-",
    )


@main.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
def restore(file: str) -> None:
    """Load the backup FILE, or with - standard input, into an empty Redis."""
    from tgbot.launcher.connection import connect
    from tgbot.launcher.private_redis import borrowed_redis_url
    from tgbot.store.backup import load_snapshot, open_backup

    settings = _prepare()
    with (
        open_backup(_file_or_stream(file, sys.stdin, "yesnope restore - < FILE")) as entries,
        borrowed_redis_url(settings) as url,
        connect(url, TRANSFER_TIMEOUT_S) as client,
    ):
        load_snapshot(client, entries)
    place = "standard input" if file == "-" else file
    click.echo(f"Restored {place} (keys: {entries.keys:,}). Start the bot, and the games go on.")


@main.command()
@click.option("--check", is_flag=True, help="Only exit with 1 if the last one failed, else with 0.")
def daily_backups(check: bool) -> None:
    """Keep daily backups beside a `yesnope bot`. Plain `yesnope` does so by itself."""
    import asyncio

    from tgbot.launcher.connection import require_answer
    from tgbot.launcher.daily_backups import DailyBackups
    from tgbot.launcher.private_redis import running_redis_url
    from tgbot.launcher.supervisor import supervise
    from tgbot.store.connection import connect
    from tgbot.store.upkeep import read_last_backup

    settings = _prepare()
    url = running_redis_url(settings)
    require_answer(url)

    async def last_fault() -> str | None:
        async with connect(url) as redis:
            last = await read_last_backup(redis)
        return last.fault if last else None

    if check:
        sys.exit(asyncio.run(last_fault()))
    with DailyBackups(settings, url).running():
        supervise([])


def _file_or_stream(file: str, stream: TextIO, example: str) -> Path | IO[bytes]:
    if file != "-":
        return Path(file)
    if stream.isatty():
        raise SetupError(f"A backup is not text for a terminal. Redirect it, as in `{example}`.")
    return stream.buffer


def _prepare() -> "Settings":
    from tgbot.logs import configure_logging
    from tgbot.settings import load_settings

    settings = load_settings()
    configure_logging(settings)
    return settings
