"""Ways to draw a list of records."""

from collections.abc import Callable
from dataclasses import dataclass

from markup import BOLD, BOX, MUTED, ROW, RULE, Markup
from records import Listing, Record

CELL = f"padding:8px 10px;text-align:left;{RULE}"
HEAD = f"{CELL};{BOLD};background:#eef0f5"


@dataclass
class Layout:
    draw: Callable[[Markup, Listing], str]
    noun: str  # what a person calls it: table or list
    names_columns: bool = False  # each value stands under or beside its column's name
    names_only: bool = False


def action(h: Markup, listing: Listing) -> str:
    return h("button", "", listing.action, type="button") if listing.action else ""


def cells(h: Markup, listing: Listing, record: Record) -> list[str]:
    linked = len(listing.title) % 2  # the same for every record of a list
    name = h("a", "color:#246", record.name, href="/item") if linked else record.name
    return [name, *record.cells[1:], *([action(h, listing)] if listing.action else [])]


def headers(h: Markup, listing: Listing) -> list[str]:
    first, *rest = listing.columns
    extra = h.rng.choice(["", "", "", "sort", "count"])
    if extra == "sort":
        first += h("button", "border:0;background:none", "↕", aria_label="Sort", type="button")
    elif extra == "count":
        pill = "margin-left:6px;padding:0 6px;border-radius:9px;background:#ccd;font-size:11px"
        first += h("span", pill, str(len(listing.records)))
    return [first, *rest, *([""] if listing.action else [])]


def lines(h: Markup, listing: Listing, tag: str, css: str, inner: str, cell: str) -> list[str]:
    return [
        h(tag, css, *(h(inner, cell, text) for text in cells(h, listing, record)))
        for record in listing.records
    ]


def table_of(h: Markup, *parts: str) -> str:
    return h("table", "border-collapse:collapse;width:100%", *parts)


def table(h: Markup, listing: Listing) -> str:
    head = h("tr", "", *(h("th", HEAD, text) for text in headers(h, listing)))
    body = lines(h, listing, "tr", "", "td", CELL)
    foot = ""
    if len(body) > 1 and h.rng.random() < 0.4:
        total = sum(float(record.amount[1:]) for record in listing.records)
        label = "Sum" if any(record.name == "Total" for record in listing.records) else "Total"
        row = h("td", HEAD, label, colspan="3") + h("td", HEAD, f"${total:,.2f}")
        foot = h(h.rng.choice(["tfoot", "tbody"]), "", h("tr", "", row))
    return table_of(h, h("thead", "", head), h("tbody", "", *body), foot)


def table_without_th(h: Markup, listing: Listing) -> str:
    head = h("tr", "", *(h("td", HEAD, text) for text in headers(h, listing)))
    return table_of(h, head, *lines(h, listing, "tr", "", "td", CELL))


def table_without_header(h: Markup, listing: Listing) -> str:
    return table_of(h, *lines(h, listing, "tr", "", "td", CELL))


def bullets(h: Markup, listing: Listing) -> str:
    items = (h("li", "padding:3px", r.name, " ", action(h, listing)) for r in listing.records)
    return h(h.rng.choice(["ul", "ol"]), "", *items)


def ul_rows(h: Markup, listing: Listing) -> str:
    items = lines(h, listing, "li", f"{ROW};{CELL}", "span", "flex:1")
    return h("ul", "list-style:none;margin:0;padding:0", *items)


def plain_lines(h: Markup, listing: Listing) -> str:
    tag = h.rng.choice(["div", "p"])
    css = f"{ROW};justify-content:space-between;margin:0;{CELL}"
    return h("div", "", *(h(tag, css, r.name, action(h, listing)) for r in listing.records))


def flex_rows(h: Markup, listing: Listing) -> str:
    return h("div", "", *lines(h, listing, "div", f"{ROW};{CELL}", "span", "flex:1"))


def headed_rows(h: Markup, listing: Listing, row: str, cell: str) -> str:
    head = h("div", f"{row};{HEAD}", *(h("div", cell, text) for text in headers(h, listing)))
    body = lines(h, listing, "div", f"{row};{CELL}", "div", cell)
    return h("div", "", head, *([h("div", "", *body)] if h.rng.random() < 0.5 else body))


def flex_table(h: Markup, listing: Listing) -> str:
    return headed_rows(h, listing, ROW, "flex:1")


def tracks(listing: Listing) -> str:
    return "display:grid;grid-template-columns:2fr 2fr 1fr 1fr" + " 100px" * bool(listing.action)


def grid_rows(h: Markup, listing: Listing) -> str:
    return headed_rows(h, listing, tracks(listing), "")


def grid_without_rows(h: Markup, listing: Listing) -> str:
    head = (h("div", HEAD, text) for text in headers(h, listing))
    body = (h("div", CELL, text) for r in listing.records for text in cells(h, listing, r))
    return h("div", tracks(listing), *head, *body)


def pinned_columns(h: Markup, listing: Listing) -> str:
    grid = [headers(h, listing), *(cells(h, listing, record) for record in listing.records)]

    def pane(css: str, columns: slice) -> str:
        rows = (
            h(
                "div",
                f"{ROW};height:24px;{CELL if place else HEAD}",
                *(h("div", "flex:1", text) for text in row[columns]),
            )
            for place, row in enumerate(grid)
        )
        return h("div", css, *rows)

    left = pane("width:220px;border-right:2px solid #bbc", slice(1))
    return h("div", "display:flex", left, pane("flex:1;overflow-x:auto", slice(1, None)))


def deck(h: Markup, bodies: list[str]) -> str:
    tag = h.rng.choice(["div", "div", "article"])
    css = h.rng.choice(["display:grid;grid-template-columns:repeat(3,1fr)", "display:flex"])
    drawn = (h(tag, f"{BOX};min-width:200px", body) for body in bodies)
    return h("div", f"{css};flex-wrap:wrap;gap:12px", *drawn)


def cards(h: Markup, listing: Listing) -> str:
    title = h.rng.choice(["h3", "div"])
    bodies = [
        h(title, f"{BOLD};margin:0", r.name)
        + h("p", MUTED, r.person)
        + h("div", ROW, h("span", "", r.status), h("span", "", r.amount), action(h, listing))
        for r in listing.records
    ]
    return deck(h, bodies)


def labelled_cards(h: Markup, listing: Listing) -> str:
    def body(record: Record) -> str:
        pairs = (
            h("div", ROW, h("span", f"{MUTED};width:70px", column), h("span", "", value))
            for column, value in zip(listing.columns[1:], record.cells[1:], strict=True)
        )
        return h("div", BOLD, record.name) + "".join(pairs) + action(h, listing)

    return deck(h, [body(record) for record in listing.records])


def two_line_rows(h: Markup, listing: Listing) -> str:
    def row(r: Record) -> str:
        text = h("div", BOLD, r.name) + h("div", MUTED, f"{r.person} · {r.status}")
        parts = h("div", "flex:1", text), h("div", "", r.amount), action(h, listing)
        return h("div", f"{ROW};{CELL}", *parts)

    return h("div", "", *map(row, listing.records))


def wrapped_rows(h: Markup, listing: Listing) -> str:
    """Each row is inside wrappers, and its cells run over two lines."""
    css = f"{ROW};flex-wrap:wrap;max-width:420px;{BOX};margin-bottom:8px"
    rows = lines(h, listing, "div", css, "span", "min-width:120px")
    return h("div", "", *(h("div", "", h("div", "position:relative", row)) for row in rows))


def striped_rows(h: Markup, listing: Listing) -> str:
    """Neighbours differ in their class, and some have a badge that the others lack."""
    rows = []
    for place, record in enumerate(listing.records):
        name, *rest = cells(h, listing, record)
        if h.rng.random() < 0.4:
            name += " " + h("small", "background:#fd8;padding:0 4px", "Starred")
        css = f"{ROW};padding:8px;background:{'#fff' if place % 2 else '#f0f2f6'}"
        rows.append(h("div", css, *(h("div", "flex:1", text) for text in [name, *rest])))
    return h("div", "", *rows)


LAYOUTS = [
    Layout(table, "table", names_columns=True),
    Layout(table_without_th, "table", names_columns=True),
    Layout(table_without_header, "table"),
    Layout(flex_table, "table", names_columns=True),
    Layout(grid_rows, "table", names_columns=True),
    Layout(grid_without_rows, "table", names_columns=True),
    Layout(pinned_columns, "table", names_columns=True),
    Layout(bullets, "list", names_only=True),
    Layout(plain_lines, "list", names_only=True),
    Layout(ul_rows, "list"),
    Layout(flex_rows, "list"),
    Layout(cards, "list"),
    Layout(labelled_cards, "list", names_columns=True),
    Layout(two_line_rows, "list"),
    Layout(wrapped_rows, "list"),
    Layout(striped_rows, "list"),
]
