"""What the operator sets, read from the environment and from `.env` in the current folder."""

import hmac
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tgbot.errors import SetupError

WEBHOOK_PORTS = (443, 80, 88, 8443)
# As APP_URL, this is /sprint on the site of an HTTPS webhook. Compose cannot work that out itself.
BESIDE_WEBHOOK = "auto"
# What is said of a wrong value, in place of Pydantic's own words.
ADVICE = {
    "NEW_GROUPS": "must be open, to serve every group, or ask, to have the owners allow each",
    "PORT": "must be a number up to 65535, such as 8080",
    "BACKUP_KEEP": "must be the number of daily backups to keep, such as 7, or 0 for none",
}


class Settings(BaseSettings):
    """Each field is the variable of the same name in capitals. An empty one counts as unset."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",  # Compose keeps variables of its own in the same file.
        frozen=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    telegram_bot_token: SecretStr | None = None
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    app_url: str | None = None
    owner_ids: Annotated[tuple[int, ...], NoDecode] = ()
    new_groups: Literal["open", "ask"] = "open"
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)
    redis_url: str | None = Field(default=None, repr=False)  # It may hold a password.
    data_dir: Path = Field(default_factory=lambda: user_data_path("yesnope"))
    telegram_api_url: str = "https://api.telegram.org"
    backup_dir: Path | None = None
    backup_keep: int = Field(default=7, ge=0)
    https_proxy: SecretStr | None = None
    http_proxy: SecretStr | None = None
    all_proxy: SecretStr | None = None
    no_proxy: str | None = None

    @property
    def token(self) -> str:
        """Checked on use, because only the commands that reach Telegram need one."""
        if self.telegram_bot_token is None:
            raise SetupError(
                "TELEGRAM_BOT_TOKEN is not set. Send /newbot to @BotFather in Telegram, "
                "and put the token in .env or the environment."
            )
        token = self.telegram_bot_token.get_secret_value()
        if not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token):
            raise SetupError(
                "TELEGRAM_BOT_TOKEN does not look like a token. Copy all of it from @BotFather: "
                "digits, a colon, then about 35 letters and digits."
            )
        return token

    @property
    def secret(self) -> str:
        """The webhook's secret. By default it comes from the token, so that replicas agree."""
        if self.webhook_secret is not None:
            return self.webhook_secret.get_secret_value()
        return hmac.new(self.token.encode(), b"yesnope webhook secret", "sha256").hexdigest()

    @property
    def serves_real_telegram(self) -> bool:
        host = urlsplit(self.telegram_api_url).hostname or ""
        try:
            return not ip_address(host).is_loopback
        except ValueError:
            return host != "localhost"

    @property
    def page_url(self) -> str | None:
        """Where the sprint's page is. None if there is to be none."""
        if self.app_url != BESIDE_WEBHOOK:
            return self.app_url
        webhook = urlsplit(self.webhook_url or "")
        site = webhook.netloc.rpartition("@")[2]
        return f"https://{site}/sprint" if webhook.scheme == "https" else None

    @field_validator("owner_ids", mode="before")
    @classmethod
    def _read_owner_ids(cls, ids: object) -> object:
        if not isinstance(ids, str):
            return ids
        listed = ids.replace(",", " ").split()
        if not all(re.fullmatch(r"[1-9][0-9]{0,15}", each) for each in listed):
            raise ValueError(
                "must be numbers with commas between them, such as 12345,67890. "
                "The bot tells each person theirs when they send it /id"
            )
        return tuple(dict.fromkeys(map(int, listed)))

    @field_validator("app_url")
    @classmethod
    def _check_app_url(cls, url: str | None) -> str | None:
        if url is None or url == BESIDE_WEBHOOK:
            return url
        if not (
            _is_web_address(url) and re.fullmatch(r"\w+://[\w.:\[\]-]+(/[\w.~/-]*)?", url, re.A)
        ):
            raise ValueError(
                "must be a full address in ASCII with no query, such as "
                "https://bot.example.org/sprint"
            )
        if urlsplit(url).path.strip("/") in ("healthz", "metrics"):
            raise ValueError("has a path that the bot uses for something else. Try /sprint")
        return url

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: str | None) -> str | None:
        if url is not None and not _is_web_address(url):
            raise ValueError("must be a full address, such as https://bot.example.org/telegram")
        return url

    @field_validator("telegram_api_url")
    @classmethod
    def _check_api_url(cls, url: str) -> str:
        if not _is_web_address(url):
            raise ValueError("must be a full address, such as https://api.telegram.org")
        return url.rstrip("/")

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is not None and not re.fullmatch(
            r"[\w-]{1,256}", secret.get_secret_value(), re.A
        ):
            raise ValueError("must be 1 to 256 of the characters A-Z, a-z, 0-9, _ and -")
        return secret

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None) -> str | None:
        if url is not None and not (
            url.startswith(("redis://", "rediss://", "unix://")) and _split(url)
        ):
            raise ValueError(
                "must look like redis://:password@host:6379/0 or unix:///path/redis.sock, "
                "with any / ? # or @ in the password percent-encoded"
            )
        return url

    @field_validator("data_dir", "backup_dir")
    @classmethod
    def _make_absolute(cls, folder: Path | None) -> Path | None:
        # No shell expands a `~` that stands in `.env`.
        try:
            return folder and folder.expanduser().absolute()
        except RuntimeError:
            raise ValueError("starts with a home folder that does not exist") from None

    @model_validator(mode="after")
    def _check_telegram_can_reach_webhook(self) -> Self:
        # A self-hosted Bot API server has no such limits.
        if self.webhook_url and urlsplit(self.telegram_api_url).hostname == "api.telegram.org":
            address = urlsplit(self.webhook_url)
            if address.scheme != "https" or (address.port or 443) not in WEBHOOK_PORTS:
                raise ValueError(
                    "WEBHOOK_URL must be https:// on port 443, 80, 88 or 8443, or Telegram will "
                    "not call it. Without a public address, leave it unset and the bot polls"
                )
        return self

    @model_validator(mode="after")
    def _check_somebody_can_allow_groups(self) -> Self:
        if self.new_groups == "ask" and not self.owner_ids:
            raise ValueError(
                "NEW_GROUPS is ask, but there is nobody to ask. Start the bot without it, send it "
                "/id, and set OWNER_IDS to the answer"
            )
        return self

    @model_validator(mode="after")
    def _check_telegram_would_open_page(self) -> Self:
        if self.serves_real_telegram and urlsplit(self.app_url or "").scheme == "http":
            raise ValueError(
                "APP_URL must be https://, or Telegram will not open it. Without a public "
                "address, leave it unset and the sprint is played in the chat"
            )
        return self


def load_settings() -> Settings:
    """Read the settings, or raise a `SetupError` that names each wrong variable but no value."""
    try:
        return Settings()
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            name = "".join(map(str, fault["loc"])).upper()
            reason = fault["msg"].removeprefix("Value error, ")
            faults.append(f"{name} {ADVICE.get(name, reason)}.".lstrip())
        raise SetupError(" ".join(faults)) from None
    except UnicodeError:
        raise SetupError("The file .env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"The file .env cannot be read: {error.strerror}.") from None


def _split(url: str) -> SplitResult | None:
    try:
        address = urlsplit(url)
        _ = address.port  # Raises unless it is a port number.
    except ValueError:
        return None
    return address


def _is_web_address(url: str) -> bool:
    address = _split(url)
    if address is None or re.search(r"\s", url):
        return False
    return address.scheme in ("http", "https") and bool(address.hostname)
