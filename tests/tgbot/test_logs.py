import os
import subprocess
import sys

# Logging is global to a process, so it is tried in a process of its own.
SCRIPT = """
import logging, threading
from urllib.parse import quote
from tgbot.logs import configure_logging
from tgbot.settings import load_settings

settings = load_settings()
configure_logging(settings)
log = logging.getLogger("game")
log.addHandler(logging.StreamHandler())

def fail(where):
    raise ValueError(where) from OSError(settings.token)

log.info("argument %s", settings.token)
log.info("address /bot" + quote(settings.token))
log.info("mismatched %d", settings.token)
log.info("redis %s or %s", settings.redis_url, "pass/word")
try:
    fail("caught")
except ValueError:
    log.exception("failed")
thread = threading.Thread(target=fail, args=["in a thread"])
thread.start()
thread.join()
for name in "httpx", "rq.worker", "uvicorn.access":
    logging.getLogger(name).setLevel("INFO")
    logging.getLogger(name).info("chatter")
logging.getLogger("rq.worker").warning("trouble")
fail("uncaught")
"""


def test_no_secret_and_no_chatter_reaches_the_log_by_any_route(tmp_path):
    secrets = {"TELEGRAM_BOT_TOKEN": "123:hunter2", "REDIS_URL": "redis://:pass%2Fword@127.0.0.1"}
    command = [sys.executable, "-c", SCRIPT]
    log = subprocess.run(
        command, env=os.environ | secrets, cwd=tmp_path, capture_output=True, text=True
    ).stderr
    for unwanted in "hunter2", "pass/word", "pass%2Fword", "chatter":
        assert unwanted not in log
    for wanted in (
        "argument 123:[hidden]",
        "address /bot123%3A[hidden]",
        "mismatched",
        "redis://:[hidden]@127.0.0.1",
        "OSError: 123:[hidden]",
        "ValueError: caught",
        "ValueError: in a thread",
        "ValueError: uncaught",
        "trouble",
    ):
        assert wanted in log
