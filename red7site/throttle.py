"""Whom a wrong password counts against."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.http import HttpRequest


def client(request: HttpRequest) -> str | None:
    """One IPv6 subscriber has a whole /64 to guess from."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False)[0])
    return str(address)
