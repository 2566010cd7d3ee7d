"""Scripts and styles go to phones, and not every operator has a proxy that compresses them."""

import gzip
from typing import Any

from red7site.web.answers import Answer


def compressed(answer: Answer, scope: Any) -> Answer:
    """Only for an answer that holds no secret, which its compressed length could give away."""
    headers = {name.lower(): value for name, value in answer.headers}
    wanted = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
    is_text = headers.get(b"content-type", b"").startswith(b"text/")
    whole = answer.status == 200 and answer.body and b"content-encoding" not in headers
    if not (wanted and is_text and whole):
        return answer
    body = gzip.compress(answer.body, compresslevel=6)
    kept = [pair for pair in answer.headers if pair[0].lower() != b"content-length"]
    added = [
        (b"content-encoding", b"gzip"),
        (b"content-length", b"%d" % len(body)),
        (b"vary", b"Accept-Encoding"),
    ]
    return Answer(200, [*kept, *added], body)
