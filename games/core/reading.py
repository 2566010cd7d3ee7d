"""Reading JSON that anyone may have written, so that a refusal names its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from games.core.errors import BadRecord, GameError, Unreadable

Json = dict[str, Any]
T = TypeVar("T")


def expect(value: object, kind: type[T], wanted: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise Unreadable(f"expected {wanted}")
    return value


def texts(value: object) -> list[str]:
    wanted = "a list of texts"
    return [expect(each, str, wanted) for each in expect(value, list, wanted)]


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise BadRecord(f"{place}: {error}") from None
