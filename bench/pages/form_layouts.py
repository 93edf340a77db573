"""Ways to draw a form's controls and their labels."""

from markup import BOLD, BOX, ROW, Markup
from records import Field

LAYOUTS = ["tied", "wrapping", "labelledby", "untied_above", "untied_beside", "cells", "legends"]


def control(h: Markup, field: Field, **attributes: str) -> str:
    if field.kind == "select":
        options = (h("option", "", text, selected=text == field.value) for text in field.options)
        return h("select", "width:220px", *options, **attributes)
    if field.kind == "textarea":
        return h("textarea", "width:220px", field.value, **attributes)
    if field.kind == "checkbox":
        return h("input", "", type="checkbox", checked=bool(field.value), **attributes)
    if field.kind == "radio":
        name = h.token()
        radios = (
            h("label", "", h("input", "", type="radio", name=name, checked=o == field.value), o)
            for o in field.options
        )
        return h("div", ROW, *radios, **attributes)
    if h.rng.random() < 0.4:
        attributes["placeholder"] = "Type here"
    return h("input", "width:220px", value=field.value, disabled=field.disabled, **attributes)


def checkbox(h: Markup, field: Field, layout: str) -> str:
    label = field.label
    if h.rng.random() < 0.4:
        *words, last = label.split()
        label = " ".join([*words, h("a", "", last, href="/about")])
    if layout.startswith("untied"):
        return h("div", ROW, control(h, field), h("span", "", label))
    if layout == "wrapping":
        return h("label", "", control(h, field), " ", label)
    name = h.token()
    return h("div", "", control(h, field, id=name), " ", h("label", "", label, for_=name))


def group(h: Markup, field: Field, layout: str) -> str:
    name, label, above = h.token(), field.label, f"display:block;{BOLD}"
    if layout == "cells":
        return h("tr", "", h("td", "width:120px", label), h("td", "", control(h, field)))
    if field.kind == "checkbox":
        return checkbox(h, field, layout)
    if layout == "legends" or (field.kind == "radio" and layout in ("tied", "wrapping")):
        return h("fieldset", BOX, h("legend", "", label), control(h, field))
    if layout == "tied":
        return h("div", "", h("label", above, label, for_=name), control(h, field, id=name))
    if layout == "wrapping":
        return h("label", "", h("span", above, label), control(h, field))
    if layout == "labelledby":
        role = {"role": "radiogroup"} if field.kind == "radio" else {}
        named = control(h, field, aria_labelledby=name, **role)
        return h("div", "", h("div", above, label, id=name), named)
    caption = h.rng.choice(["label", "div"])
    if layout == "untied_above":
        return h("div", "", h(caption, above, label), h("div", "", control(h, field)))
    return h("div", ROW, h(caption, "width:120px", label), control(h, field))


def draw(h: Markup, fields: list[Field], layout: str, can_save: bool) -> str:
    groups = [group(h, field, layout) for field in fields]
    if layout == "cells":
        groups = [h("table", "", *groups)]
    save = h("div", "", h("button", "", "Save", type="button", disabled=not can_save))
    return h(h.rng.choice(["form", "div"]), "display:grid;gap:16px;max-width:460px", *groups, save)
