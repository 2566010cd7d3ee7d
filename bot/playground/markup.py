"""Telegram's HTML dialect, which unlike a browser's refuses what it does not understand."""

import html
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.playground.chats import User
from bot.playground.protocol import Json, Refusal, present

ENTITY_TYPES = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
MAX_ENTITIES = 100
# Nothing inside these is turned into a command or a link.
OPAQUE = {"code", "pre", "text_link", "text_mention"}

TOKEN = re.compile(r"""<(/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>])*)(>?)|[^<]+""")
ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
ESCAPE = re.compile(r"&(?:lt|gt|amp|quot|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")
DETECTED = re.compile(
    r"(?P<url>\b(?:https?://|t\.me/)[^\s<>]*[^\s<>.,;:!?)])"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
)


class Span(NamedTuple):
    """An entity, placed in code points."""

    start: int
    end: int
    fields: Json


def parse_html(source: str, users: Mapping[int, User]) -> tuple[str, list[Json]]:
    text = ""
    spans: list[Span] = []
    opened: list[tuple[str, int, Json | None]] = []
    for token in TOKEN.finditer(source):
        closing, name, attributes, bracket = token.groups()
        if name is None:
            text += _unescape(token[0])
            continue
        name = name.lower()
        where = f"at byte offset {len(source[: token.start()].encode())}"
        if not closing and name not in ENTITY_TYPES:
            raise _unparsable(f'Unsupported start tag "{name}" {where}')
        if not bracket:
            raise _unparsable(f"Unclosed {'end' if closing else 'start'} tag {where}")
        if not closing:
            opened.append((name, len(text), _entity(name, attributes, users, where)))
            continue
        if not opened:
            raise _unparsable(f"Unexpected end tag {where}")
        expected, start, fields = opened.pop()
        if name not in (expected, ""):
            raise _unparsable(
                f'Unmatched end tag {where}, expected "</{expected}>", found "</{name}>"'
            )
        if fields:
            spans.insert(0, Span(start, len(text), fields))
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    if len(spans) > MAX_ENTITIES:
        raise Refusal("ENTITIES_TOO_LONG")
    return _finish(text, spans)


def parse_plain(text: str, mentions: Iterable[User] = ()) -> tuple[str, list[Json]]:
    spans, end = [], 0
    for user in mentions:
        start = text.index(user.first_name, end)
        end = start + len(user.first_name)
        spans.append(Span(start, end, {"type": "text_mention", "user": user.wire()}))
    return _finish(text, spans)


def _finish(text: str, spans: list[Span]) -> tuple[str, list[Json]]:
    """Find commands and links, trim the text, and place the entities in UTF-16 units."""
    opaque = [span for span in spans if span.fields["type"] in OPAQUE]
    found = [
        Span(*match.span(), {"type": match.lastgroup})
        for match in DETECTED.finditer(text)
        if not any(span.start < match.end() and match.start() < span.end for span in opaque)
    ]
    lead = len(text) - len(text.lstrip())
    text = text.strip()
    entities = []
    for span in sorted(spans + found, key=lambda span: (span.start, -span.end)):
        start, end = (len(text[: max(at - lead, 0)].encode("utf-16-le")) // 2 for at in span[:2])
        if end > start:
            entities.append({**span.fields, "offset": start, "length": end - start})
    return text, entities


def _entity(tag: str, source: str, users: Mapping[int, User], where: str) -> Json | None:
    if ATTRIBUTE.sub("", source).strip():
        raise _unparsable(f'Empty attribute name in the tag "{tag}" {where}')
    given = {name: _unescape("".join(value)) for name, *value in ATTRIBUTE.findall(source)}
    match tag:
        case "a":
            return _link(given.get("href", ""), users)
        case "span" if given.get("class") != "tg-spoiler":
            raise _unparsable(f'Tag "span" must have class "tg-spoiler" {where}')
        case "blockquote" if "expandable" in given:
            return {"type": "expandable_blockquote"}
        case "tg-emoji":
            if not given.get("emoji-id", "").isdecimal():
                raise _unparsable("Invalid custom emoji identifier specified")
            return {"type": "custom_emoji", "custom_emoji_id": given["emoji-id"]}
        case "tg-time":
            unix, style = given.get("unix", ""), given.get("format", "")
            if not re.fullmatch(r"[0-9]{1,10}", unix) or not re.fullmatch("r|w?[dD]?[tT]?", style):
                raise _unparsable("Invalid date format used")
            return present(type="date_time", unix_time=int(unix), date_time_format=style or None)
    return {"type": ENTITY_TYPES[tag]}


def _link(url: str, users: Mapping[int, User]) -> Json | None:
    """A link that leads nowhere is dropped without complaint, and its text stays."""
    if mention := re.fullmatch(r"tg://user\?id=([0-9]{1,19})", url):
        user = users.get(int(mention[1]))
        return {"type": "text_mention", "user": user.wire()} if user else None
    return {"type": "text_link", "url": url} if re.match("(https?|tg)://.", url) else None


def _unescape(text: str) -> str:
    return ESCAPE.sub(lambda escape: html.unescape(escape[0]), text)


def _unparsable(reason: str) -> Refusal:
    return Refusal(f"can't parse entities: {reason}")
