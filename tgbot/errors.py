"""Faults that the operator can mend."""


class SetupError(Exception):
    """The set-up is wrong. The message is one line that says what to do, and holds no secret."""
