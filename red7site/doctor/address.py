"""The public address, as a browser finds it."""

from urllib.parse import urlsplit

import httpx
from django.urls import reverse

from bot.runtime.proxies import BadProxy, proxy_for
from red7site.doctor.finding import Finding
from red7site.environment import Environment


def examine(environment: Environment) -> Finding:
    address = environment.public_url
    if urlsplit(address).path:
        return Finding(
            "address",
            f"{address} has a path, under which the pages cannot find their links",
            "Give the site a host name of its own, and put only that in RED7_PUBLIC_URL.",
        )
    page = address + reverse("admin:login")
    try:
        trusted = httpx.create_ssl_context()
        answer = httpx.get(page, proxy=proxy_for(page), verify=trusted, trust_env=False)
    except BadProxy as error:
        return Finding("address", "cannot be tried through this proxy", str(error))
    except httpx.HTTPError as error:
        return Finding(
            "address",
            f"no answer from {address}: {str(error) or type(error).__name__}",
            "Check RED7_PUBLIC_URL, its DNS record, the proxy and its certificate.",
        )
    if answer.headers.get("location") == page:
        return Finding(
            "address",
            f"{address} redirects to itself",
            "Have the proxy send X-Forwarded-Proto, and list its address in RED7_PROXIES.",
        )
    if answer.status_code != 200:
        return Finding(
            "address",
            f"{page} answers {answer.status_code}",
            "Check that `serve` runs with this RED7_PUBLIC_URL, and that the proxy passes "
            f"requests on to port {environment.port}.",
        )
    return Finding("address", address)
