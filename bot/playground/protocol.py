"""What goes over the wire: parameters in, refusals out."""

from http import HTTPStatus
from typing import Any, TypeVar

Json = dict[str, Any]
T = TypeVar("T")


class Refusal(Exception):
    """An error answer, worded as Telegram words it."""

    def __init__(self, reason: str = "", status: int = 400, **parameters: int) -> None:
        phrase = HTTPStatus(status).phrase
        super().__init__(f"{phrase}: {reason.removeprefix(phrase + ': ')}" if reason else phrase)
        self.status = status
        self.parameters = parameters

    def wire(self) -> Json:
        return present(
            ok=False,
            error_code=self.status,
            description=str(self),
            parameters=self.parameters or None,
        )


def too_many_requests(seconds: int) -> Refusal:
    return Refusal(f"retry after {seconds}", 429, retry_after=seconds)


def present(**fields: Any) -> Json:
    """Telegram leaves a field out rather than send null."""
    return {name: value for name, value in fields.items() if value is not None}


def param(params: object, name: str, default: T) -> T:
    """The named field, which must have the type of its default."""
    if not isinstance(params, dict):
        raise Refusal(f'expected an object with the field "{name}"')
    value = params.get(name)
    if value is None:
        return default
    if not isinstance(value, type(default)):
        raise Refusal(f'field "{name}" must be of type {type(default).__name__}')
    return value
