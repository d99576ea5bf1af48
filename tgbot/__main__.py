"""`python -m tgbot` is the `yesnope` command."""

from tgbot.cli import main

main(prog_name="yesnope")
