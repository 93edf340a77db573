"""A hand-styled page from a seed, with checks whose truth comes from its data."""

import random
from dataclasses import dataclass, field

import form_layouts
import label_layouts
import records
import row_layouts
import sentences
import surroundings
from markup import Markup

CHECKS_PER_PAGE = 10
# How many lists a page has, and whether it has labelled values and a form.
PLANS = [(1, False, False)] * 4 + [(1, True, False)] * 3
PLANS += [(1, False, True), (1, True, True), (2, False, False), (0, True, True), (0, True, True)]


@dataclass
class Page:
    html: str
    checks: list[tuple[bool, str]]
    layout: list[str]


@dataclass
class Draft:
    rng: random.Random
    h: Markup
    sections: list[str] = field(default_factory=list)
    pairs: list[sentences.Pair] = field(default_factory=list)
    layout: list[str] = field(default_factory=list)


def add_list(draft: Draft, listing: records.Listing, others: list[str], named: bool) -> None:
    rng, h = draft.rng, draft.h
    layout = rng.choice(row_layouts.LAYOUTS)
    draft.layout.append(layout.draw.__name__)
    body = layout.draw(h, listing)
    # With no rows and no header, nothing looks like a table.
    is_table = layout.noun == "table" and bool(listing.records or layout.names_columns)
    if not listing.records:
        state = rng.choice(["silently_empty", "empty_state", "empty_state_alone"])
        draft.layout.append(state)
        if state == "empty_state_alone":
            body, is_table = "", False
        if state != "silently_empty":
            body += surroundings.empty_state(h, listing)
    parts = [body]
    if rng.random() < 0.5:
        draft.layout.append("toolbar")
        parts.insert(0, surroundings.toolbar(h, listing))
    if rng.random() < 0.5:
        after = rng.choice([surroundings.pager, surroundings.list_footer])
        draft.layout.append(after.__name__)
        parts.append(after(h, listing))
    draft.sections.append(surroundings.section(h, listing.title, *parts))

    region, unit = ("the table", "row") if is_table else ("the list", "item")
    if named:
        region += f' "{listing.title}"'
    draft.pairs += sentences.about_size(rng, listing, region, unit)
    draft.pairs += sentences.about_records(rng, listing, layout, region, unit)
    row = "card" if "cards" in layout.draw.__name__ else "row"
    draft.pairs += sentences.about_rows(rng, listing, layout, row, others)
    if is_table and layout.names_columns:
        draft.pairs += sentences.about_columns(rng, listing, region)


def add_facts(draft: Draft) -> None:
    rng, h = draft.rng, draft.h
    draw = rng.choice(label_layouts.LAYOUTS)
    draft.layout.append(f"labels_{draw.__name__}")
    facts = records.facts(rng, figures_only=draw in label_layouts.FOR_FIGURES)
    body = draw(h, label_layouts.pairs_of(h, facts, draft.layout))
    draft.sections.append(surroundings.section(h, rng.choice(["Summary", "Account"]), body))
    draft.pairs += sentences.about_facts(rng, facts)


def add_form(draft: Draft) -> None:
    rng, h = draft.rng, draft.h
    layout = rng.choice(form_layouts.LAYOUTS)
    draft.layout.append(f"form_{layout}")
    fields, can_save = records.fields(rng), rng.random() < 0.6
    body = form_layouts.draw(h, fields, layout, can_save)
    draft.sections.append(surroundings.section(h, "Preferences", body))
    draft.pairs += sentences.about_form(rng, fields, can_save)


def half_false(rng: random.Random, pairs: list[sentences.Pair]) -> list[tuple[bool, str]]:
    """One sentence of each pair; both of some, where the page has little to ask about."""
    pairs = rng.sample(pairs, min(len(pairs), CHECKS_PER_PAGE))
    start = rng.randrange(2)
    picks = [(pair, (start + place) % 2) for place, pair in enumerate(pairs)]
    picks += [(pair, 1 - side) for pair, side in picks]
    return list(dict.fromkeys((side == 0, pair[side]) for pair, side in picks[:CHECKS_PER_PAGE]))


def page(seed: int) -> Page:
    rng = random.Random(seed)
    draft = Draft(rng, Markup(rng))
    lists, has_facts, has_form = rng.choice(PLANS)
    listings = records.listings(rng, lists)
    for listing in listings:
        others = [r.name for other in listings if other is not listing for r in other.records]
        # Beside labelled values or a form, a bare "the list" could mean those.
        named = lists > 1 or has_facts or has_form or rng.random() < 0.25
        add_list(draft, listing, others, named)
    if listings:
        draft.pairs += sentences.about_actions(listings)
    if has_facts:
        add_facts(draft)
    if has_form:
        add_form(draft)
    rng.shuffle(draft.sections)
    links = rng.sample(surroundings.MENU, rng.choice([0, 3, 4]))
    draft.pairs += sentences.about_links(rng, links)
    html = surroundings.document(draft.h, "".join(draft.sections), links, draft.layout)
    return Page(html, half_false(rng, draft.pairs), list(dict.fromkeys(draft.layout)))
