"""Checks from the state of a page. Each comes as a true sentence and a false one of its kind."""

from collections.abc import Callable, Iterator

import state
from state import Json, Say

Pair = tuple[str, str]  # true, false


def either(holds: bool, sentence: str, opposite: str) -> Pair:
    return (sentence, opposite) if holds else (opposite, sentence)


def differing(template: str, right: object, wrong: object) -> Pair:
    return template.replace("§", str(right)), template.replace("§", str(wrong))


def shown_date(kit: str, iso: str) -> str:
    """A date as the kit's field writes it. Native fields take ISO dates."""
    year, month, day = iso.split("-")
    return f"{month}/{day}/{year}" if kit in ("mui", "chakra") else iso


def full_label(field: Json) -> str:
    return field["label"] + field.get("link", "")


def about_size(say: Say, region: str, unit: str, count: int) -> Iterator[Pair]:
    def has(number: int) -> str:
        plural = "" if number == 1 else "s"
        return say(f"{region} has {number} {unit}{plural}", f"{region}里正好有 {number} {unit}")

    # An empty state is easily taken for a record, and a header for a row.
    yield has(count), has(count + 1)
    if count < 2:
        empty = say(f"{region} is empty", f"{region}为空")
        yield either(count == 0, empty, say(f"{region} is not empty", f"{region}不为空"))


def about_order(say: Say, region: str, first: str, second: str) -> Pair:
    template = say('"{1}" comes before "{2}" in {0}', "{0}里的「{1}」在「{2}」之前")
    return template.format(region, first, second), template.format(region, second, first)


def about_cell(say: Say, row: Json, column: Json, wrong: str) -> Pair:
    key, label = row["id"], column["label"]
    template = say(
        f'in the row with "{key}", "{label}" is "§"', f"含有「{key}」的行里，「{label}」是「§」"
    )
    return differing(template, row[column["key"]], wrong)


def about_table(say: Say, region: str, table: Json) -> Iterator[Pair]:
    rows, columns = table["rows"], table["columns"]
    yield from about_size(say, region, say("row", "行"), len(rows))
    if len(rows) == 1:
        yield about_cell(say, rows[0], columns[1], rows[0]["status"])
    if len(rows) > 1:
        yield about_cell(say, rows[1], columns[2], rows[2]["status"])
        yield about_cell(say, rows[2], columns[-1], rows[3]["amount"])
        column = say(f'{region} has a "§" column', f"{region}有「§」列")
        yield differing(column, columns[2]["label"], say("Deadline", "截止日期"))
        last = say(f'the last row of {region} shows "§"', f"{region}最后一行显示「§」")
        yield differing(last, rows[-1][columns[1]["key"]], rows[-2][columns[1]["key"]])


def about_tabs(_: str, say: Say, block: Json) -> Iterator[Pair]:
    current, other = block["tabs"]
    table, region = current["table"], say("the table", "表格")
    rows = table["rows"]
    yield from about_table(say, region, table)
    if len(rows) > 1:
        selected = say('the tab "§" is selected', "「§」标签页被选中")
        yield differing(selected, current["label"], other["label"])
        absent = say('the table does not show "§"', "表格不显示「§」")
        yield differing(absent, other["table"]["rows"][0]["customer"], rows[3]["customer"])
        by = table["columns"][0]["label"]
        ordered = say(f'the table is sorted by "{by}", §', f"表格按「{by}」§排列")
        yield differing(ordered, say("ascending", "升序"), say("descending", "降序"))
        shows = say('the row with "{}" shows "§"', "含有「{}」的行显示「§」").format(rows[3]["id"])
        yield differing(shows, rows[3]["note"], rows[4]["note"])


def about_grid(_: str, say: Say, block: Json) -> Iterator[Pair]:
    yield from about_table(say, say("the table", "表格"), block)


def about_items(_: str, say: Say, block: Json) -> Iterator[Pair]:
    items, cards = block["items"], block["kind"] == "cards"
    region = say('the list "{}"', "列表「{}」").format(block["title"])
    yield from about_size(say, region, say("item", "项"), len(items))
    if len(items) > 1:
        unit = say("card", "卡片") if cards else say("item", "行")
        name = items[1]["name"]
        shows = say(f'the {unit} with "{name}" shows "§"', f"含有「{name}」的{unit}显示「§」")
        yield differing(shows, items[1]["status"], items[2]["status"])
        if cards:
            every = say(f'every item in {region} shows "§"', f"{region}的每一项都显示「§」")
            yield differing(every, block["action"], items[0]["status"])
        else:
            yield about_order(say, region, items[2]["name"], items[3]["name"])


def about_value(say: Say, label: str, right: str, wrong: str) -> Pair:
    return differing(say(f'"{label}" is "§"', f"「{label}」是「§」"), right, wrong)


def about_stats(_: str, say: Say, block: Json) -> Iterator[Pair]:
    split, first, second, _last = block["items"]
    yield about_value(say, split["label"], split["whole"] + split["fraction"], split["whole"])
    yield about_value(say, first["label"], first["whole"], second["whole"])
    least = say('"{}" is at least §', "「{}」不少于 §").format(second["label"])
    yield differing(least, second["whole"], int(second["whole"]) + 1)


def about_details(_: str, say: Say, block: Json) -> Iterator[Pair]:
    items = block["items"]
    for item, neighbour in [(items[1], items[0]), (items[2], items[3])]:
        yield about_value(say, item["label"], item["value"], neighbour["value"])


def about_covered(_: str, say: Say, block: Json) -> Iterator[Pair]:
    yield differing(say('the page shows "§"', "页面显示「§」"), block["cover"], block["text"])


def about_field(kit: str, say: Say, field: Json) -> Iterator[Pair]:
    kind, label, value = field["kind"], full_label(field), field["value"]
    target = say(f'the field "{label}"', f"输入框「{label}」")
    has = say(f'{target} has the value "§"', f"{target}的值是「§」")
    empty = say(f"{target} is empty", f"{target}为空")
    chosen = say(f'the dropdown "{label}" is "§"', f"下拉框「{label}」是「§」")
    unchosen = [option for option in field.get("options", []) if option not in value]
    if kind in ("switch", "checkbox"):
        checked = say(f'"{label}" is checked', f"「{label}」已勾选")
        yield either(value, checked, say(f'"{label}" is not checked', f"「{label}」未勾选"))
    elif field.get("disabled"):
        disabled = say(f"{target} is disabled", f"{target}不可用")
        yield disabled, say(f"{target} is enabled", f"{target}可用")
    elif kind == "upload" or field["name"] == "price":
        return
    elif not value:
        if field.get("prompt") and field["name"] != "channels":
            yield empty, has.replace("§", field["prompt"])
    elif kind == "radio":
        yield about_value(say, label, value, unchosen[0])
    elif kind == "multi" and len(value) > 1:
        yield say(f"{target} is not empty", f"{target}不为空"), chosen.replace("§", unchosen[0])
    elif kind == "multi":
        yield differing(chosen, value[0], unchosen[0])
    elif kind == "select":
        yield differing(chosen, value, field["options"][1])
    elif kind == "autocomplete":
        yield differing(has, value, unchosen[1])
    elif kind == "date":
        yield differing(has, shown_date(kit, value), shown_date(kit, "2025-03-15"))
    elif kind == "number":
        yield differing(has, value, value + 1)
    else:
        yield has.replace("§", value), empty


def about_form(kit: str, say: Say, block: Json) -> Iterator[Pair]:
    for field in block["fields"]:
        yield from about_field(kit, say, field)


ABOUT: dict[str, Callable[[str, Say, Json], Iterator[Pair]]] = {
    "tabs": about_tabs,
    "grid": about_grid,
    "list": about_items,
    "cards": about_items,
    "stats": about_stats,
    "details": about_details,
    "covered": about_covered,
    "form": about_form,
}


def about_page(kit: str, page: Json) -> Iterator[Pair]:
    say, words = state.wording(kit), page["words"]
    if "asking" in page:
        yield differing(say('the dialog shows "§"', "弹窗显示「§」"), page["asking"], "SO-1041")
        button = say('there is a button "§" in the dialog', "弹窗里有按钮「§」")
        yield differing(button, words["cancel"], words["more"])
        return
    if "toast" in page:
        yield differing(say('the page shows "§"', "页面显示「§」"), page["toast"], words["saved"])
    for block in page["blocks"]:
        yield from ABOUT[block["kind"]](kit, say, block)


def cases(kit: str) -> list[tuple[str, list[tuple[bool, str]]]]:
    """Each path of a kit, with its checks and their truth."""
    return [
        (
            f"/{kit}/{name}",
            [
                check
                for true, false in about_page(kit, page)
                for check in [(True, true), (False, false)]
            ],
        )
        for name, page in state.pages(kit).items()
    ]
