import pytest

from engine.pacing import DAY_MS
from tests.support.rules.tabletop import START_MS, Tabletop
from tgbot.screens.yesss.competition import CompetitionScreens


@pytest.mark.parametrize(("days", "format"), [(3, "wt"), (7, "wdt")])
def test_a_time_far_ahead_shows_its_date(days, format):
    scene = Tabletop(CompetitionScreens(), 3).scene(None)
    assert f'format="{format}"' in scene.moment(START_MS + days * DAY_MS)
