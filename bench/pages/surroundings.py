"""What stands around the content: toolbars, empty states, pagers, menus and the document."""

from markup import BOLD, BOX, MUTED, ROW, Markup
from records import Listing

MENU = ["Home", "Reports", "Calendar", "Inbox", "Help"]


def toolbar(h: Markup, listing: Listing) -> str:
    def buttons(*names: str) -> list[str]:
        return [h("button", "", name, type="button") for name in names]

    parts = h.rng.choice(
        [
            [h("input", "", placeholder="Search"), *buttons("Add")],
            buttons("Add", "Import", "Export"),
            [h("a", "", name, href="/view") for name in ("All", "Mine", "Recent")],
            [h("span", MUTED, f"Your {listing.title.lower()} at a glance"), *buttons("Refresh")],
        ]
    )
    return h("div", f"{ROW};margin-bottom:12px", *parts)


def empty_state(h: Markup, listing: Listing) -> str:
    noun = listing.title.lower()
    phrases = [f"No {noun} yet", "No results", "Nothing here yet", f"You have no {noun}."]
    phrase = h.rng.choice(phrases)
    if h.rng.random() < 0.5:
        return h("p", h.rng.choice(["", MUTED]), phrase)
    hint = h("div", MUTED, "Whatever you add will appear here.") if h.rng.random() < 0.5 else ""
    return h("div", "padding:28px;text-align:center;color:#667", h("div", "", phrase), hint)


def pager(h: Markup, _listing: Listing) -> str:
    """There is never a further page, which would leave a count open to argument."""
    back, on = (h("button", "", name, disabled=True) for name in ("Previous", "Next"))
    css = f"{ROW};justify-content:flex-end;margin-top:12px;{MUTED}"
    return h("div", css, back, h("span", "", "Page 1 of 1"), on)


def list_footer(h: Markup, listing: Listing) -> str:
    count = len(listing.records)
    text = h.rng.choice([f"Showing {count} of {count}", f"{count} in all", "Synced a minute ago"])
    parts = h("span", "", text), h("a", "", "Download", href="/download")
    return h("div", f"{ROW};justify-content:space-between;margin-top:12px;{MUTED}", *parts)


def section(h: Markup, title: str, *parts: str) -> str:
    heading = h("h2", "font-size:18px;margin:0 0 10px", title)
    if h.rng.random() < 0.2:
        return heading + "".join(parts) + h("hr", "margin:24px 0;border:0")
    css = h.rng.choice(["margin-bottom:28px", f"{BOX};margin-bottom:20px"])
    return h(h.rng.choice(["section", "div"]), css, heading, *parts)


def menu(h: Markup, names: list[str], css: str) -> str:
    links = [h("a", "color:inherit", name, href="/" + name.lower()) for name in names]
    if h.rng.random() < 0.5:
        return h("div", css, *links)
    return h("ul", f"{css};list-style:none;margin:0;padding:0", *(h("li", "", a) for a in links))


def document(h: Markup, content: str, links: list[str], used: list[str]) -> str:
    """Adds to `used` the names of the parts that it drew."""
    landmarks = h.rng.random() < 0.5

    def part(tag: str, css: str, *children: str) -> str:
        return h(tag if landmarks else "div", css, *children)

    top = side = bottom = ""
    if links and h.rng.random() < 0.5:
        used.append("nav")
        bar = h("span", BOLD, "Fernhill"), part("nav", "", menu(h, links, ROW))
        top = part("header", f"{ROW};padding:12px 24px;background:#234;color:#fff", *bar)
    elif links:
        used.append("sidebar")
        css = "width:150px;padding:24px;background:#f1f2f6"
        side = part(h.rng.choice(["aside", "nav"]), css, menu(h, links, "display:grid;gap:10px"))
    if h.rng.random() < 0.4:
        used.append("page_footer")
        small_print = h("span", "", "© Fernhill"), menu(h, ["Privacy", "Imprint"], ROW)
        bottom = part("footer", f"{ROW};padding:16px 24px;{MUTED}", *small_print)
    main = part("main", "flex:1;padding:24px;max-width:900px", content)
    body = top + h("div", "display:flex", side, main) + bottom
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Fernhill</title>\n'
        f"<style>body{{margin:0;font:15px/1.4 sans-serif}}\n{h.stylesheet()}</style>\n"
        f"<body>{body}</body></html>\n"
    )
