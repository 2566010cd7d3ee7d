"""Which time zone someone means by a city, a country, a zone's name or an offset."""

import re
from datetime import timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

from games.players import cities
from games.players.cities import City, key
from games.players.spelling import words

MOST_WORDS = 8
# A zone's own city is taken unasked if it is this many times the size of any namesake.
FAR_LARGER = 5

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?:[:.h]?([0-5]\d)|([.,]5))?h?", re.ASCII)
# What people call the time that they keep all year. The database's own EST has no summer time.
_SPOKEN = {
    "utc gmt": ["UTC"],
    "wet west westerneuropean": ["Europe/Lisbon"],
    "bst british": ["Europe/London"],
    "cet cest met mez mesz hnec centraleuropean": ["Europe/Brussels"],
    "eet eest easterneuropean": ["Europe/Athens"],
    "msk": ["Europe/Moscow"],
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "jst": ["Asia/Tokyo"],
    "kst": ["Asia/Seoul"],
    "aest aedt": ["Australia/Sydney", "Australia/Brisbane"],
    "nzst nzdt": ["Pacific/Auckland"],
    "brt": ["America/Sao_Paulo"],
    "atlantic": ["America/Halifax"],
    "eastern et est edt": ["America/New_York"],
    "central ct cdt": ["America/Chicago"],
    "cst": ["America/Chicago", "Asia/Shanghai"],
    "mountain mt mdt": ["America/Denver"],
    "mst": ["America/Denver", "America/Phoenix"],
    "pacific pt pst pdt": ["America/Los_Angeles"],
}
_PADDING = {"time", "zone", "standard", "daylight", "summer", "us"}
# Zones such as Canada/Pacific and Australia/West, whose last part alone names no place.
_NO_CITY = re.compile(r"(US|Canada|Brazil|Chile|Mexico)/.*|Australia/(North|South|West)")


def meant(text: str) -> list[City]:
    """The likeliest first, and only one of those that keep the same time."""
    if offset := _OFFSET.fullmatch(text.strip().lower()):
        sign, hours, minutes, half = offset.groups()
        ahead = timedelta(hours=int(hours), minutes=30 if half else int(minutes or 0))
        return _at_offset(ahead if sign == "+" else -ahead)
    said = words(text)
    if not key(text) or len(said) > MOST_WORDS:
        return []
    bare = "".join(word for word in said if word not in _PADDING)
    spoken = next((zones for names, zones in _SPOKEN.items() if bare in names.split()), [])
    if zones := [zone for zone, whole, _last in _zones() if whole == key(text)] or spoken:
        return [City(zone, zone=zone) for zone in zones]
    clocks: dict[object, City] = {}
    for city in _places(said):
        clocks.setdefault(_offsets(city.zone), city)
    return list(clocks.values())


def obvious(choices: list[City]) -> bool:
    """Whether the first is meant beyond much doubt, as London is the one in England."""
    first, *others = choices
    own_zone = key(first.zone.rpartition("/")[2]) == key(first.name)
    return all(own_zone and first.thousands > FAR_LARGER * each.thousands for each in others)


def shown(zone: str) -> str:
    """The database's Etc/GMT-3 is three hours ahead."""
    found = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(found[1]):+}" if found else zone


def _places(said: list[str]) -> list[City]:
    text = " ".join(said)
    found = cities.named(text)
    if not any(key(city.name) == key(text) for city in found):
        found = [city for city in cities.largest_first() if cities.lies_in(city, text)] or found
    found += [City(zone, zone=zone) for zone, _whole, last in _zones() if last == key(text)]
    for cut in reversed(range(1, len(said))):
        name, region = " ".join(said[:cut]), " ".join(said[cut:])
        found = found or [city for city in cities.named(name) if cities.lies_in(city, region)]
    return found


@cache
def _zones() -> list[tuple[str, str, str]]:
    """Each with the key of its whole name, and of its city."""
    names = sorted(zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone)
    return [
        (zone, key(zone), "" if _NO_CITY.fullmatch(zone) else key(zone.rpartition("/")[2]))
        for zone in names
    ]


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    """Now, and week by week for a year."""
    now, clock = timezone.now(), ZoneInfo(zone)
    return tuple((now + timedelta(weeks=week)).astimezone(clock).utcoffset() for week in range(53))


def _at_offset(ahead: timedelta) -> list[City]:
    hours, rest = divmod(ahead, timedelta(hours=1))
    if not rest:
        zone = f"Etc/GMT{-hours:+}" if hours else "UTC"
        return [City(shown(zone), zone=zone)] if -12 <= hours <= 14 else []
    # The database has no plain offset with minutes, so a place that keeps it stands in.
    known = [*(city.zone for city in cities.largest_first()), *(zone for zone, *_keys in _zones())]
    now = timezone.now()
    fitting = [
        zone for zone in dict.fromkeys(known) if now.astimezone(ZoneInfo(zone)).utcoffset() == ahead
    ]
    return [
        City(zone, zone=zone)
        for zone in sorted(fitting, key=lambda zone: len(set(_offsets(zone))))[:1]
    ]
