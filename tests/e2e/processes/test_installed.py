"""`yesnope` has all that it needs when it is installed away from the checkout."""

import re
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from engine.computer import PAUSE_MS
from tests.support.computers import stranger
from tests.support.page.wire import Wire, page_address, signed, until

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
async def test_an_installed_yesnope_plays_with_friends_and_the_computer_and_on_its_page(
    site, source
):
    venv = site.folder / "venv"
    python = venv / "bin/python"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", python, "-c", "requirements.txt", source(site.folder))
    where = [python, "-c", "import engine; print(engine.__file__)"]
    found = subprocess.check_output(where, cwd=site.folder, env=site.env, text=True)
    assert Path(found.strip()).is_relative_to(venv)

    await site.start(venv / "bin/yesnope", APP_URL=f"{site.url}/sprint")
    await site.finish(await site.new_game())

    friends, olga = await stranger(site, "Olga", language="ru")
    await friends.say(olga, "/sprint")
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        html = await (await session.get(page_address(olga))).text()
        files = set(re.findall(r'"(/sprint/static/[^"]+)"', html))
        assert {Path(file).suffix for file in files} >= {".js", ".css"}
        for file in files:
            assert await (await session.get(site.url + file)).read()

        page = await Wire.open(session, page_address(olga), await signed(site.telegram, olga))
        await until(lambda: page.view["stage"] == "running")
        await site.advance(3 * PAUSE_MS)
        clue = await until(lambda: page.view.get("asked"))
        assert "🤖" in clue["says"] and not clue["word"].isascii()
        await page.close()
    site.assert_log_is_clean()
