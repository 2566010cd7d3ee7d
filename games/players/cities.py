"""The world's larger cities, found by any of their names. The data is from GeoNames."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.players.spelling import words

INDEX = Path(__file__).with_name("cities.txt")
COUNTRIES = INDEX.with_name("countries.txt")
_SPELT_OUT = {"st": "saint", "sint": "saint", "ste": "sainte", "ft": "fort", "uk": "gb"}


class City(NamedTuple):
    name: str
    regions: str = ""  # its country, after its state in the United States
    codes: str = ""
    zone: str = ""
    thousands: int = 0

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.name, self.regions)))


def key(name: str) -> str:
    return "".join(_SPELT_OUT.get(word, word) for word in words(name)).removeprefix("the")


@cache
def _index() -> list[tuple[City, str, str]]:
    """Each city with its key, and its other keys between tabs: a dictionary would be far larger."""
    index = []
    for line in INDEX.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, regions, codes, zone, thousands, others = f"{line}\t".split("\t", 5)
            index.append(
                (City(name, regions, codes, zone, int(thousands)), key(name), f"\t{others}")
            )
    return index


def largest_first() -> list[City]:
    return [city for city, _own, _others in _index()]


def named(name: str) -> list[City]:
    """Those that are called so, the largest first, and then any larger that are also known so."""
    wanted = key(name)
    own = [city for city, its, _others in _index() if its == wanted]
    also = [city for city, _its, others in _index() if f"\t{wanted}\t" in others]
    return own + [city for city in also if not own or city.thousands > own[0].thousands]


def lies_in(city: City, region: str) -> bool:
    return key(region) in _region_keys(city.regions, city.codes)


@cache
def _region_keys(regions: str, codes: str) -> set[str]:
    keys = {key(each) for each in (*regions.split(", "), regions, *codes.split())}
    # The last two codes are the country's. A state's, before them, can be another country's too.
    return keys.union(*(_countries().get(code, ()) for code in codes.split()[-2:]))


@cache
def _countries() -> dict[str, list[str]]:
    rows = map(str.split, COUNTRIES.read_text("utf-8").splitlines())
    return {code: names for code, *names in rows}
