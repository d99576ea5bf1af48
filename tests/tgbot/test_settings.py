import re
from pathlib import Path

import pytest

from tgbot.errors import SetupError
from tgbot.settings import Settings, load_settings

TOKEN = "123456:made-up_token"


@pytest.fixture(autouse=True)
def load(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for field in Settings.model_fields:
        monkeypatch.delenv(field.upper(), raising=False)

    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return load


def test_an_empty_variable_counts_as_unset(load):
    assert load() == load(**{field.upper(): "" for field in Settings.model_fields})


def test_the_env_file_is_read_as_an_editor_saves_it_and_the_environment_wins(load):
    text = f'TELEGRAM_BOT_TOKEN=" {TOKEN} "\r\nPORT=1\r\nDOMAIN=example.org\r\nDATA_DIR=~/yn\r\n'
    Path(".env").write_text(text, encoding="utf-8-sig")
    settings = load(PORT="2")
    assert (settings.token, settings.port, settings.data_dir) == (TOKEN, 2, Path.home() / "yn")


def test_an_env_file_in_utf_16_is_named_as_the_fault(load):
    Path(".env").write_text("PORT=1", encoding="utf-16")
    with pytest.raises(SetupError, match="Save it again as UTF-8"):
        load()


@pytest.mark.parametrize("token", ["", "hunter2", "bot123:hunter2", "123:hunter 2", "123:"])
def test_a_missing_or_misshapen_token_is_refused_on_use_and_not_repeated(load, token):
    settings = load(TELEGRAM_BOT_TOKEN=token)
    with pytest.raises(SetupError, match="BotFather") as refusal:
        _ = settings.token
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "hunter2"),
        ("PORT", "70000"),
        ("WEBHOOK_URL", "example.org/hunter2"),
        ("WEBHOOK_URL", "http://example.org/hunter2"),
        ("WEBHOOK_URL", "https://example.org:8080/hunter2"),
        ("WEBHOOK_URL", "https://[hunter2"),
        ("WEBHOOK_SECRET", "hunter2+/="),
        ("APP_URL", "example.org/hunter2"),
        ("APP_URL", "http://example.org/hunter2"),
        ("APP_URL", "https://example.org/sprint?hunter2"),
        ("APP_URL", "https://ada:hunter2@example.org/sprint"),
        ("APP_URL", "https://hunter2.example.org/metrics"),
        ("REDIS_URL", "hunter2:6379"),
        ("REDIS_URL", "redis://:hunter2/x@example.org"),
        ("TELEGRAM_API_URL", "hunter2"),
        ("DATA_DIR", "~hunter2/data"),
        ("NEW_GROUPS", "hunter2"),
        ("NEW_GROUPS", "ask"),
        ("OWNER_IDS", "@hunter2"),
        ("OWNER_IDS", "12345,-100200"),
    ],
)
def test_a_wrong_variable_is_named_in_one_line_without_its_value(load, name, value):
    with pytest.raises(SetupError) as refusal:
        load(**{name: value})
    assert re.fullmatch(f"{name} [^\n]+", str(refusal.value))
    assert "hunter2" not in str(refusal.value)


def test_owners_are_listed_with_commas_or_spaces(load):
    assert load(OWNER_IDS="12345").owner_ids == (12345,)
    assert load(OWNER_IDS=" 7, 5000000001 7,").owner_ids == (7, 5000000001)


def test_another_bot_api_server_may_call_any_address(load):
    settings = load(TELEGRAM_API_URL="http://127.0.0.1:1/", WEBHOOK_URL="http://127.0.0.1:2/hook")
    assert settings.telegram_api_url == "http://127.0.0.1:1"


@pytest.mark.parametrize(
    ("app", "webhook", "page"),
    [
        ("", "https://bot.invalid/hook", None),
        ("http://127.0.0.1:2/play/", "", "http://127.0.0.1:2/play/"),
        ("auto", "https://ada:pw@bot.invalid:8443/hook?a", "https://bot.invalid:8443/sprint"),
        ("auto", "http://bot:8080/hook", None),
        ("auto", "", None),
    ],
)
def test_the_page_is_where_it_is_said_to_be_or_beside_the_webhook(load, app, webhook, page):
    settings = load(TELEGRAM_API_URL="http://127.0.0.1:1", APP_URL=app, WEBHOOK_URL=webhook)
    assert settings.page_url == page


def test_replicas_derive_the_same_secret_and_a_given_one_wins(load):
    secret = load(TELEGRAM_BOT_TOKEN=TOKEN).secret
    assert re.fullmatch("[0-9a-f]{64}", secret)
    assert secret == load().secret != load(TELEGRAM_BOT_TOKEN=TOKEN + "x").secret
    assert load(WEBHOOK_SECRET="given").secret == "given"


@pytest.mark.parametrize(
    ("url", "real"),
    [
        ("https://api.telegram.org", True),
        ("http://127.0.0.1.example.org", True),
        ("http://127.0.0.1:8081", False),
        ("http://localhost:8081", False),
        ("http://[::1]:8081", False),
    ],
)
def test_only_a_loopback_api_is_not_the_real_telegram(load, url, real):
    assert load(TELEGRAM_API_URL=url).serves_real_telegram is real


def test_printing_the_settings_shows_no_secret(load):
    settings = load(TELEGRAM_BOT_TOKEN="1:hunter2", REDIS_URL="redis://:hunter2@127.0.0.1")
    assert "hunter2" not in f"{settings} {settings!r}"
