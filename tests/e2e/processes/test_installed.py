"""`yesnope` plays a game when it is installed away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], cwd=ROOT, check=True)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder / "dist")
    (built,) = (folder / "dist").glob("*.whl")
    return built


def git_url(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("This copy is not a git repository.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_yesnope_plays_a_game(site, source):
    venv = site.folder / "venv"
    python = venv / "bin/python"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", python, "-c", "requirements.txt", source(site.folder))
    where = [python, "-c", "import engine; print(engine.__file__)"]
    found = subprocess.check_output(where, cwd=site.folder, env=site.env, text=True)
    assert Path(found.strip()).is_relative_to(venv)

    await site.start(venv / "bin/yesnope")
    await site.finish(await site.new_game())
