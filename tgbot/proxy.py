"""The proxy through which Telegram is reached, as curl's usual variables name it."""

import re
from dataclasses import dataclass, field
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

from tgbot.errors import SetupError
from tgbot.settings import Settings

# Each means SOCKS5, with names looked up by the proxy, since a block often starts with DNS.
SOCKS_SCHEMES = ("socks5", "socks5h", "socks")


@dataclass(frozen=True, slots=True)
class Proxy:
    source: str
    """Where the host named it."""
    address: SplitResult = field(repr=False)

    @property
    def is_socks(self) -> bool:
        return self.address.scheme in SOCKS_SCHEMES


def proxy_for_telegram(settings: Settings) -> Proxy | None:
    """Checked on use, since a variable that is meant for other programs must stop nothing."""
    server = urlsplit(settings.telegram_api_url)
    exempt = proxy_bypass_environment(server.netloc, {"no": settings.no_proxy or ""})
    if exempt or not settings.serves_real_telegram:
        return None
    for name in (f"{server.scheme}_proxy", "all_proxy"):
        if value := getattr(settings, name):
            return _read(name.upper(), value.get_secret_value())
    # On macOS, the system's network settings can name one too.
    system = getproxies().get(server.scheme)
    return _read("the system's proxy setting", system) if system else None


def proxy_passwords(settings: Settings) -> list[str]:
    """The passwords that logs must hide, even those in addresses that cannot be read."""
    values = filter(None, (settings.https_proxy, settings.http_proxy, settings.all_proxy))
    logins = (each.get_secret_value().split("://", 1)[-1].rpartition("@")[0] for each in values)
    return [login.partition(":")[2] for login in logins]


def _read(source: str, value: str) -> Proxy:
    try:
        address = urlsplit(value if "://" in value else f"http://{value}")
        _ = address.port  # Raises unless it is a port number.
    except ValueError:
        address = urlsplit("")
    known_kind = address.scheme in ("http", "https", *SOCKS_SCHEMES)
    more = address.path.strip("/") or address.query or address.fragment or re.search(r"\s", value)
    if not known_kind or not address.hostname or more:
        raise SetupError(
            f"{source} must look like socks5://user:password@host:1080 or http://host:3128, with "
            "any / ? # or space in the password percent-encoded. Bots cannot use MTProto proxies."
        )
    if not unquote(address.netloc.rpartition("@")[0]).isascii():
        raise SetupError(f"{source} must have a user name and password in ASCII. Change them.")
    return Proxy(source, address)
