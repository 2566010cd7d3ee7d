"""How tall a message stands on a phone."""

from base64 import b64encode
from pathlib import Path

import fontpkg

# A machine's own fonts differ, and most are wider than a phone's.
_USE_FONT = """async encoded => {
    const bytes = Uint8Array.from(atob(encoded), letter => letter.charCodeAt(0));
    document.fonts.add(await new FontFace("Phone", bytes, {weight: "100 900"}).load());
    document.body.style.fontFamily = "Phone";
}"""


def height_of_last(club, page, user):
    page.set_viewport_size({"width": 390, "height": 900})
    page.goto(club._url)
    page.evaluate(_USE_FONT, b64encode(Path(fontpkg.path("Noto Sans")).read_bytes()).decode())
    page.locator("#tabs").get_by_text(user.first_name).click()
    shown = page.locator("section.current .message:has(img)").last
    shown.locator("img").evaluate("picture => picture.decode()")
    return shown.bounding_box()["height"]
