"""Ways to draw labelled values."""

from markup import BOLD, BOX, MUTED, ROW, RULE, Markup
from records import Fact

Pairs = list[tuple[str, str]]  # the HTML of labels and their values
PAIR_GRID = "display:grid;grid-template-columns:160px 1fr;gap:6px"
FIGURE = f"font-size:26px;{BOLD}"


def dl(h: Markup, pairs: Pairs) -> str:
    parts = (h("dt", BOLD, label) + h("dd", "margin:0 0 8px", value) for label, value in pairs)
    return h("dl", h.rng.choice(["", PAIR_GRID]), *parts)


def beside(h: Markup, pairs: Pairs) -> str:
    css = f"{ROW};justify-content:space-between;max-width:340px;padding:4px 0;{RULE}"
    return h("div", "", *(h("div", css, h("span", MUTED, a), h("span", "", b)) for a, b in pairs))


def beside_in_grid(h: Markup, pairs: Pairs) -> str:
    return h("div", PAIR_GRID, *(h("div", MUTED, a) + h("div", "", b) for a, b in pairs))


def above(h: Markup, pairs: Pairs) -> str:
    parts = (h("div", "", h("div", MUTED, a), h("div", BOLD, b)) for a, b in pairs)
    return h("div", h.rng.choice(["display:flex;gap:48px", "display:grid;gap:18px"]), *parts)


def above_without_groups(h: Markup, pairs: Pairs) -> str:
    parts = (h("div", f"{MUTED};margin-top:18px", a) + h("div", BOLD, b) for a, b in pairs)
    return h("div", "", *parts)


def below(h: Markup, pairs: Pairs) -> str:
    parts = (
        h("div", "text-align:center", h("div", FIGURE, b), h("div", MUTED, a)) for a, b in pairs
    )
    return h("div", "display:flex;gap:56px", *parts)


def colon(h: Markup, pairs: Pairs) -> str:
    return h("div", "", *(h("p", "margin:4px 0", f"{a}: {b}") for a, b in pairs))


def bold_colon(h: Markup, pairs: Pairs) -> str:
    return h("p", "", "<br>".join(f"<b>{a}:</b> {b}" for a, b in pairs))


def cells(h: Markup, pairs: Pairs) -> str:
    tag, css = h.rng.choice(["th", "td"]), f"{BOLD};text-align:left;padding-right:32px"
    return h("table", "", *(h("tr", "", h(tag, css, a), h("td", "", b)) for a, b in pairs))


def tiles(h: Markup, pairs: Pairs) -> str:
    label_first, noted = h.rng.random() < 0.6, h.rng.random() < 0.4
    note = h("div", "font-size:11px;color:#889", "Updated today") if noted else ""
    drawn = []
    for label, value in pairs:
        parts = [h("div", MUTED, label), h("div", FIGURE, value)]
        drawn.append(h("div", f"{BOX};flex:1", *(parts if label_first else parts[::-1]), note))
    return h("div", "display:flex;gap:12px", *drawn)


LAYOUTS = [dl, beside, beside_in_grid, above, above_without_groups, below, colon, bold_colon, cells]
LAYOUTS += [tiles]
FOR_FIGURES = [below, tiles]


def pairs_of(h: Markup, facts: list[Fact], used: list[str]) -> Pairs:
    """Adds to `used` the names of the twists that it gave them."""
    split, linked = h.rng.random() < 0.4, h.rng.random() < 0.2
    pairs = []
    for place, fact in enumerate(facts):
        label, value = fact.label, fact.value
        if split and "." in value:
            value = h("span", "", value[:-3]) + h("span", "font-size:.75em", value[-3:])
            used.append("split_figure")
        if linked and place == 0:
            label = h("a", "color:inherit", label, href="/about")
            used.append("linked_label")
        pairs.append((label, value))
    return pairs
