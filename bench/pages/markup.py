"""HTML with styles whose class names say nothing."""

import random
import string
from html import escape

VOID = {"input", "hr"}
ROW = "display:flex;gap:12px;align-items:center"
MUTED = "color:#667;font-size:13px"
BOLD = "font-weight:600"
BOX = "border:1px solid #ccd;border-radius:6px;padding:12px"
RULE = "border-bottom:1px solid #dde"


class Markup:
    """Builds the elements of one page, and remembers their styles."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.prefix = rng.choice(["css-", "_", "x", "sc-", None])  # None: inline styles
        self.classes: dict[str, str] = {}

    def __call__(self, tag: str, css: str, *children: str, **attributes: str | bool) -> str:
        """An element. Children are HTML; `for_` and `aria_label` stand for their attributes."""
        if css and self.prefix is None:
            attributes["style"] = css
        elif css:
            if css not in self.classes:
                self.classes[css] = self.token()
            attributes["class"] = self.classes[css]
        opening = tag
        for key, value in attributes.items():
            if value is not False:
                opening += " " + key.rstrip("_").replace("_", "-")
                opening += "" if value is True else f'="{escape(str(value))}"'
        return f"<{opening}>" + ("" if tag in VOID else "".join(children) + f"</{tag}>")

    def token(self) -> str:
        """A name for a class or an id. It has no vowels, so it spells no word."""
        letters = self.rng.choices("bcdfghjkmnpqvwxz" + string.digits, k=6)
        return (self.prefix or "n") + "".join(letters)

    def stylesheet(self) -> str:
        return "\n".join(f".{name}{{{css}}}" for css, name in self.classes.items())
