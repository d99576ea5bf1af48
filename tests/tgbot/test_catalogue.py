"""A game in another package, found by its entry point."""

import pytest

from tests.support.friends import Friends
from tgbot.catalogue import catalogue
from tgbot.errors import SetupError


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves on the path what pip would leave of a package with this entry point."""

    def install(target):
        info = tmp_path / "highest-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: highest\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[yesnope.games]\nhighest = {target}\n")
        monkeypatch.syspath_prepend(tmp_path)

    return install


async def test_a_registered_game_is_played_from_its_command_to_its_records(install, make_stack):
    install("tests.support.highest:HighestScreens")
    friends = await Friends.gather(await make_stack(has_worker=False), 3)
    ada, ben, cleo = friends
    assert friends.group.with_button("Highest")
    await friends.start("highest")
    prompt = ada.chat.with_button("3")

    for person, number in ((ada, "3"), (ben, "3"), (cleo, "2")):
        assert (await friends.press(person, number)).toast == "Done."

    assert "Your pick: 3" in prompt.text and not prompt.buttons
    for chat in (friends.group, ada.chat, ben.chat, cleo.chat):
        assert chat.with_button("Play again").text == "Cleo wins!"
    [records] = await friends.command(ada, "/stats")
    assert "Cleo: 1 win" in records.text


@pytest.mark.parametrize(
    "target",
    ["no_such_package:Screens", "builtins:dict", "tgbot.screens.yeahnope:YeahNopeScreens"],
    ids=["missing", "no screens", "a key that is taken"],
)
def test_a_faulty_entry_point_is_named_in_one_line(install, target):
    install(target)
    with pytest.raises(SetupError, match=f"{target}.*uninstall"):
        catalogue()
