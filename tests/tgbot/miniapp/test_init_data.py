import pytest

from tests.support.stack import TOKEN
from tgbot.miniapp.init_data import Launch, read_init_data
from tgbot.requests import Person

# Signed for the tests' token by the npm package @telegram-apps/init-data-node.
SIGNED = (
    "query_id=AAE&user=%7B%22id%22%3A279058397%2C%22first_name%22%3A%22Zo%C3%AB+%2B+%26+%3D+%2F%22"
    "%2C%22last_name%22%3A%22%22%2C%22language_code%22%3A%22fr-CA%22%2C%22photo_url%22%3A%22"
    "https%3A%2F%2Ft.me%2Fi%2Fa.svg%22%7D&signature=c2lnbmVk&auth_date=1893456000"
    "&hash=5216ca5183ddc5d2ef65ad22c8f288c4e3af83b79d63ff7cfd8e47289177d6db"
)
ZOE = Launch(Person(279058397, "Zoë + & = /", "fr"), 1_893_456_000_000)


@pytest.mark.parametrize("space", ["+", "%20"])
def test_what_another_implementation_signed_is_read(space):
    assert read_init_data(SIGNED.replace("+", space), TOKEN) == ZOE


def test_it_holds_for_one_bot_only():
    assert read_init_data(SIGNED, TOKEN + "x") is None


@pytest.mark.parametrize(
    "changed",
    [
        SIGNED.replace("279058397", "279058398"),
        SIGNED.replace("1893456000", "1993456000"),
        SIGNED.replace("&signature=c2lnbmVk", ""),
        SIGNED + "&user=%7B%22id%22%3A1%2C%22first_name%22%3A%22Eve%22%7D",
        SIGNED + "&start_param=",
        SIGNED.partition("&hash")[0],
        SIGNED[:-1] + "é",
        SIGNED + "\ud800",
        "hash=",
        "&&&",
        "",
    ],
)
def test_any_change_is_refused(changed):
    assert read_init_data(changed, TOKEN) is None
