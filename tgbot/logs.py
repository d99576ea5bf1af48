"""Logging that holds no secret."""

import logging
import sys
import threading
import traceback
from types import TracebackType
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit

from tgbot.proxy import proxy_passwords
from tgbot.settings import Settings

# Below a warning, these write a line for every request or job, some with the message's text.
CHATTY_LOGGERS = (
    "httpx",
    "httpcore",
    "telegram",
    "uvicorn",
    "uvicorn.error",
    "uvicorn.access",
    "rq",
    "rq.worker",
)


def configure_logging(settings: Settings) -> None:
    """Log to standard error, uncaught exceptions included, with every secret taken out.

    Records are cleaned as they are made, so the handlers that libraries add are covered too.
    """
    secrets = _secrets(settings)

    def redact(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, "[hidden]")
        return text

    def make_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = logging.LogRecord(*args, **kwargs)
        try:
            message = record.getMessage()
        except (TypeError, ValueError, KeyError):
            # Left alone, `logging` would print the mismatched arguments as they are.
            message = f"{record.msg} {record.args}"
        record.msg, record.args = redact(message), ()
        if record.exc_info:
            record.exc_text = redact("".join(traceback.format_exception(*record.exc_info)).rstrip())
            record.exc_info = None
        return record

    logging.setLogRecordFactory(make_record)
    logging.basicConfig(
        level=logging.INFO,
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
    )
    for name in CHATTY_LOGGERS:
        logging.getLogger(name).setLevel(logging.WARNING)
        # RQ and uvicorn set their loggers' levels again as they start; a filter stays.
        logging.getLogger(name).addFilter(_is_trouble)
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda e: _log_uncaught(e.exc_type, e.exc_value, e.exc_traceback)
    sys.unraisablehook = lambda e: _log_uncaught(e.exc_type, e.exc_value, e.exc_traceback)


def _secrets(settings: Settings) -> list[str]:
    """Each secret in each spelling, longest first so that none is left half hidden."""
    secrets = proxy_passwords(settings)
    if settings.telegram_bot_token is not None:
        # What stands before the colon is the bot's public id.
        secrets.append(settings.telegram_bot_token.get_secret_value().split(":", 1)[-1])
    if settings.webhook_secret is not None:
        secrets.append(settings.webhook_secret.get_secret_value())
    if settings.redis_url is not None:
        address = urlsplit(settings.redis_url)
        secrets += [address.password or "", *parse_qs(address.query).get("password", [])]
    spellings = {spelling for s in secrets if s for spelling in (s, unquote(s), quote(s, safe=""))}
    return sorted(spellings, key=len, reverse=True)


def _is_trouble(record: logging.LogRecord) -> bool:
    return record.levelno >= logging.WARNING


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    if error is not None and not issubclass(kind, KeyboardInterrupt | SystemExit):
        logging.getLogger("yesnope").critical("Uncaught exception", exc_info=(kind, error, trace))
