import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests import support
from tests.support.processes import OFFLINE, wait_for
from tgbot.launcher.child import environment_without_settings

# The real command, with children that do as a test tells them.
LAUNCH = """
import sys
from tgbot.cli import main
from tgbot.launcher import playground, stack

script, folder, *arguments = sys.argv[1:]
stack.BOT = playground.BOT = (sys.executable, script, "bot", folder)
stack.WORKER = playground.WORKER = (sys.executable, script, "worker", folder)
playground.LOCAL_TELEGRAM = (sys.executable, script, "telegram", folder)
main(arguments)
"""


class Machine:
    """A folder in which `yesnope` runs with real Redis and stand-ins for its other children."""

    def __init__(self, folder):
        self.folder = folder
        self.data_dir = folder / "data"
        self.launched = []

    def launch(self, *arguments, **variables):
        script = Path(support.__file__).with_name("stand_in.py")
        env = {"DATA_DIR": str(self.data_dir), "TELEGRAM_BOT_TOKEN": "1:real"} | OFFLINE | variables
        with (self.folder / "output").open("w") as output:
            process = subprocess.Popen(
                [sys.executable, "-c", LAUNCH, script, self.folder, *arguments],
                env=environment_without_settings() | {"BROWSER": "true"} | env,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.launched.append(process)
        return process

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def starts(self, name):
        path = self.folder / name
        return (
            [json.loads(line) for line in path.read_text().split("\n")[:-1]]
            if path.exists()
            else []
        )

    def start(self, name, number=1):
        """Wait for a child's first, second, … start, and return what it recorded."""
        wait_for(lambda: len(self.starts(name)) >= number)
        return self.starts(name)[number - 1]


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    yield machine
    for process in machine.launched:
        process.terminate()
        process.wait()
