"""Checks from a page's data. Each comes as a true sentence and a false one of the same kind."""

import random
from collections.abc import Iterator

from records import PEOPLE, Fact, Field, Listing
from row_layouts import Layout
from surroundings import MENU

Pair = tuple[str, str]  # true, false


def either(holds: bool, sentence: str, opposite: str) -> Pair:
    return (sentence, opposite) if holds else (opposite, sentence)


def differing(template: str, right: object, wrong: object) -> Pair:
    return template.replace("@", str(right)), template.replace("@", str(wrong))


def about_size(rng: random.Random, listing: Listing, region: str, unit: str) -> Iterator[Pair]:
    count = len(listing.records)

    def has(words: str, number: int) -> str:
        return f"{region} has {words}{number} {unit}{'' if number == 1 else 's'}"

    wrong = rng.choice([n for n in (count - 1, count + 1) if n >= 0])
    exactly = rng.choice(["", "exactly "])
    yield has(exactly, count), has(exactly, wrong)
    yield either(count == 0, f"{region} is empty", f"{region} is not empty")
    if count and rng.random() < 0.5:
        yield has("at least ", count), has("at least ", count + 1)
    elif count > 1:
        yield has("at most ", count), has("at most ", count - 1)


def about_records(
    rng: random.Random, listing: Listing, layout: Layout, region: str, unit: str
) -> Iterator[Pair]:
    records, absent = listing.records, rng.choice(listing.absent)
    if not records:
        yield f'{region} does not show "{absent}"', f'{region} shows "{absent}"'
        return
    yield differing(f'{region} shows "@"', rng.choice(records).name, absent)
    yield differing(f'{region} does not show "@"', absent, rng.choice(records).name)

    # Whether a row named "Lamp shade" is "Lamp" is open to argument, so that is not asked.
    place, end = rng.choice([("first", records[0]), ("last", records[-1])])
    others = [r.name for r in records if r.name not in end.name] or [absent]
    yield differing(f'the {place} {unit} of {region} is "@"', end.name, rng.choice(others))
    distinct = [r.name for r in records if sum(r.name in o.name for o in records) == 1]
    if len(distinct) > 1:
        a, b = (distinct[i] for i in sorted(rng.sample(range(len(distinct)), 2)))
        yield f'"{a}" comes before "{b}" in {region}', f'"{b}" comes before "{a}" in {region}'
    if layout.names_only:
        return

    statuses = sorted({record.status for record in records})
    unused = [status for status in listing.statuses if status not in statuses]
    every = f'every {unit} in {region} shows "@"'
    if len(statuses) == 1:
        yield differing(every, statuses[0], rng.choice(unused))
    elif listing.action:
        yield differing(every, listing.action, rng.choice(statuses))


def about_rows(
    rng: random.Random, listing: Listing, layout: Layout, unit: str, elsewhere: list[str]
) -> Iterator[Pair]:
    """`elsewhere` has the names in the page's other lists."""
    records = [r for r in listing.records if not any(r.name in name for name in elsewhere)]
    if not records or layout.names_only:
        return
    record = rng.choice(records)
    # A neighbour's value is the likeliest to be taken for this row's.
    people = [r.person for r in listing.records if r is not record]
    stranger = rng.choice(people or [who for who in PEOPLE if who != record.person])
    row = f'the {unit} with "{record.name}"'
    yield differing(f'{row} shows "@"', record.person, stranger)
    status = rng.choice([s for s in listing.statuses if s != record.status])
    yield differing(f'{row} does not show "@"', status, record.status)
    if layout.names_columns:
        amounts = [r.amount for r in listing.records if r is not record] or ["$5.00"]
        for column, wrong in rng.sample([(1, stranger), (2, status), (3, amounts[0])], 2):
            template = f'in {row}, "{listing.columns[column]}" is "@"'
            yield differing(template, record.cells[column], wrong)


def about_columns(rng: random.Random, listing: Listing, region: str) -> Iterator[Pair]:
    yield differing(f'{region} has a "@" column', rng.choice(listing.columns), "Deadline")


def about_facts(rng: random.Random, facts: list[Fact]) -> Iterator[Pair]:
    for fact in facts:
        neighbours = [other.value for other in facts if other.value != fact.value]
        wrong = rng.choice([fact.wrong, rng.choice(neighbours)])
        form = rng.random()
        if form < 0.2:
            yield differing(f'"{fact.label}" is not "@"', wrong, fact.value)
        elif form < 0.4 and fact.value.isdigit():
            yield differing(f'"{fact.label}" is at least @', fact.value, int(fact.value) + 1)
        else:
            yield differing(f'"{fact.label}" is "@"', fact.value, wrong)


def about_form(rng: random.Random, fields: list[Field], can_save: bool) -> Iterator[Pair]:
    yield either(can_save, 'the button "Save" is enabled', 'the button "Save" is disabled')
    for field in fields:
        name = f'"{field.label}"'
        if field.kind == "checkbox":
            yield either(bool(field.value), f"{name} is checked", f"{name} is not checked")
            continue
        wrong = rng.choice([option for option in field.options if option != field.value])
        target = f"the field {name}"
        if field.kind == "radio":
            yield differing(f'{name} is "@"', field.value, wrong)
        elif field.kind == "select":
            yield differing(f'the dropdown {name} is "@"', field.value, wrong)
        elif not field.value:
            yield f"{target} is empty", f'{target} has the value "{wrong}"'
        else:
            false = rng.choice([f"{target} is empty", f'{target} has the value "{wrong}"'])
            yield f'{target} has the value "{field.value}"', false
        if field.kind == "text" and (field.disabled or rng.random() < 0.3):
            yield either(field.disabled, f"{target} is disabled", f"{target} is enabled")
    typed = [field.label for field in fields if field.kind == "text"]
    if typed:
        yield differing('there is a field "@"', rng.choice(typed), "Phone")


def about_links(rng: random.Random, links: list[str]) -> Iterator[Pair]:
    name = rng.choice(MENU)
    yield either(name in links, f'there is a link "{name}"', f'there is no link "{name}"')


def about_actions(listings: list[Listing]) -> Iterator[Pair]:
    name = listings[0].action or "Edit"
    count = sum(len(listing.records) for listing in listings if listing.action == name)
    if count > 1:
        yield differing(f'there are @ "{name}" buttons', count, count + 1)
    else:
        yield either(count == 1, f'there is a button "{name}"', f'there is no button "{name}"')
