from tests.support.processes import wait_for, wait_until_gone
from tgbot.launcher.child import Child


def test_a_child_that_will_not_stop_is_killed_with_all_that_it_started(tmp_path):
    child = Child(
        "mule", ["sh", "-c", "trap '' TERM; sleep 600 & echo $$ $! >pids; wait"], cwd=tmp_path
    )
    child.start()
    pids = wait_for(lambda: (tmp_path / "pids").exists() and (tmp_path / "pids").read_text())
    child.stop(grace_s=0.05)
    wait_until_gone([int(pid) for pid in pids.split()])
    assert not child.started
