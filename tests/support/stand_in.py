"""Stands in for the bot, the worker or the local Telegram: `stand_in.py NAME FOLDER`.

Each start adds a line to FOLDER/NAME. If FOLDER/NAME.exit exists, it exits with the code in it.
SIGUSR1 makes it exit as if the set-up were wrong.
"""

import json
import os
import signal
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

name, folder = sys.argv[1], Path(sys.argv[2])


class Telegram(BaseHTTPRequestHandler):
    def do_GET(self):
        bot_id = int(os.environ["TELEGRAM_BOT_TOKEN"].partition(":")[0])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"ok": True, "result": {"id": bot_id}}).encode())


def stop(*_):
    redis_socket = Path(os.environ["REDIS_URL"].removeprefix("unix://"))
    with (folder / "stops").open("a") as stops:
        print(name, "before Redis" if redis_socket.exists() else "after Redis", file=stops)
    sys.exit()


signal.signal(signal.SIGTERM, stop)
signal.signal(signal.SIGUSR1, lambda *_: sys.exit(os.EX_CONFIG))
grandchild = subprocess.Popen(["sleep", "600"])
start = {"pid": os.getpid(), "grandchild": grandchild.pid, "cwd": str(Path.cwd())}
with (folder / name).open("a") as starts:
    print(json.dumps(start | {"env": dict(os.environ)}), file=starts)
if (order := folder / f"{name}.exit").exists():
    sys.exit(int(order.read_text()))
if name == "telegram":
    address = os.environ["PLAYGROUND_HOST"], int(os.environ["PLAYGROUND_PORT"])
    HTTPServer(address, Telegram).serve_forever()
signal.pause()
