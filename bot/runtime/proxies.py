"""Which of the environment's proxies leads to an address."""

import os
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass


class BadProxy(Exception):
    """Its message names the variable and not its value, which can hold a password."""


def proxy_for(url: str) -> str | None:
    address, proxies = urlsplit(url), getproxies_environment()
    kind = next((each for each in (address.scheme, "all") if each in proxies), None)
    # A proxy could not reach a server on this machine.
    if not kind or _is_loopback(address.hostname or "") or proxy_bypass(address.netloc):
        return None
    proxy = proxies[kind].strip()
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    with suppress(ValueError):
        parts = urlsplit(proxy)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return proxy
    name = f"{kind}_proxy" if os.environ.get(f"{kind}_proxy") else f"{kind}_proxy".upper()
    raise BadProxy(f"{name} must be an HTTP proxy, like http://host:3128. SOCKS is not spoken.")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
