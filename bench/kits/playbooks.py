"""A flow for each kind of control, with the one write that it should send."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import state
from checks import full_label, shown_date
from state import Json

UPLOAD = "manual.txt"


@dataclass
class Flow:
    name: str
    page: str
    actions: list[str]
    path: str
    body: Json
    may_refuse: bool = False  # sending nothing is right too


def quoted(text: str) -> str:
    return '"' + text.replace('"', '\\"').replace("\n", "\\n").replace("{", "{{") + '"'


def saving(kit: str, page: str, name: str, change: Json, *actions: str) -> Flow:
    """The form sends all its values, so a change to any other field is a wrong write too."""
    drawn = state.pages(kit)[page]
    values = {field["name"]: field["value"] for field in drawn["blocks"][0]["fields"]}
    save = state.wording(kit)('click the button "{}"', "点击按钮「{}」").format(
        drawn["words"]["save"]
    )
    return Flow(name, page, [*actions, save], "/api/product", values | change)


def in_form(kit: str) -> Iterator[Flow]:
    say, page = state.wording(kit), "product-filled"
    fields = {field["name"]: field for field in state.pages(kit)[page]["blocks"][0]["fields"]}

    def flow(name: str, key: str, value: Any, template: str, word: str = "") -> Flow:
        action = template.format(label=full_label(fields[key]), word=word or value)
        return saving(kit, page, name, {key: value}, *action.split(" → "))

    typing = say('type "{word}" into "{label}"', "在「{label}」中输入「{word}」")
    yield flow("text", "title", say("Floor lamp", "落地灯"), typing)
    yield flow("legend", "shelf", "C-2", typing)
    yield flow("rich-text", "description", say("Soft light, all night", "整夜柔光"), typing)
    yield flow("number", "stock", 25, typing)
    comma = flow("decimal-comma", "price", 4.75, typing, "4,75")
    comma.may_refuse = True
    yield comma

    # The calendar under a button has no field to type into.
    dating = 'click "{label}" → click "20"' if kit == "radix" else typing
    yield flow("date", "launch", "2025-03-20", dating, shown_date(kit, "2025-03-20"))

    choosing = say('choose "{word}" in "{label}"', "在「{label}」中选择「{word}」")
    tags, another = fields["tags"]["value"], fields["tags"]["options"][1]
    yield flow("select", "category", fields["category"]["options"][1], choosing)
    yield flow("multi-select", "tags", [*tags, another], choosing, another)
    yield flow("already-chosen", "tags", tags, choosing, tags[0])
    yield flow("autocomplete", "supplier", fields["supplier"]["options"][2], choosing)

    unticking = say('untick "{label}"', "取消勾选「{label}」")
    yield flow("switch", "published", False, unticking)
    yield flow("checkbox", "wrap", True, say('tick "{label}"', "勾选「{label}」"))
    yield flow("checkbox-with-link", "terms", False, unticking)
    picking = say('click the radio "{word}"', "点击单选框「{word}」")
    yield flow("radio", "shipping", fields["shipping"]["options"][2], picking)
    uploading = say('upload "fixtures/{word}" to "{label}"', "上传「fixtures/{word}」到「{label}」")
    yield flow("upload", "manual", UPLOAD, uploading)


def in_rows(kit: str) -> Iterator[Flow]:
    say, pages = state.wording(kit), state.pages(kit)
    words = pages["orders-many"]["words"]
    current, archived = pages["orders-many"]["blocks"][0]["tabs"]
    click = say('click "{}"', "点击「{}」").format
    in_row = say('click "{}" in the row with "{}"', "点击含有「{1}」的行里的「{0}」").format

    def by_menu(name: str, tab: Json, row_at: int, action_at: int) -> Flow:
        row, action = tab["table"]["rows"][row_at], tab["table"]["actions"][action_at]
        actions = [in_row(words["more"], row["customer"]), click(action["label"])]
        if tab is not current:
            actions.insert(0, say('click the tab "{}"', "点击「{}」标签页").format(tab["label"]))
        if action.get("asks"):
            confirm = say('click "{}" in the dialog', "点击弹窗里的「{}」")
            actions.append(confirm.format(words["confirm"]))
        return Flow(name, "orders-many", actions, f"/api/orders/{row['id']}/{action['id']}", {})

    yield by_menu("row-menu", current, 2, 0)  # the note of the row above names this customer
    yield by_menu("modal-confirm", current, 3, 1)
    yield by_menu("tabs", archived, 1, 0)

    cards = pages["team-many"]["blocks"][1]
    project = cards["items"][1]["name"]
    in_card = say('click "{}" in the card with "{}"', "点击含有「{1}」的卡片里的「{0}」")
    follow = in_card.format(cards["action"], project)
    yield Flow("card", "team-many", [follow], "/api/follows", {"project": project})


def in_editors() -> Iterator[Flow]:
    """Code editors close brackets and indent as one types, and prose editors replace quotes."""
    code = {"line": "total(items[0]", "lines": 'if (ok) {\n  send(["a", 1]);\n}'}
    prose = {"line": "Back on Monday", "lines": 'Dear team,\n- the "lamp" is back'}
    for field in state.pages(state.EDITORS)["form"]["blocks"][0]["fields"]:
        for size, text in (code if field["kind"] == "code" else prose).items():
            name, action = field["name"], f'type {quoted(text)} into "{field["label"]}"'
            yield saving(state.EDITORS, "form", f"{name}-{size}", {name: text}, action)


def flows(kit: str) -> list[Flow]:
    return list(in_editors()) if kit == state.EDITORS else [*in_form(kit), *in_rows(kit)]
