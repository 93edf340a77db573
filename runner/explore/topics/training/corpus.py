"""Labelled forms: the two public sets, and examples in the format of examples.txt."""

import gzip
import html
import json
import random
import re
from dataclasses import dataclass, field
from pathlib import Path

VARIANTS = 24
PASSWORDS = ["current-password", "new-password"]
STREETS = ["street-address", "address-line1"]

# A set's label, and the topics that count as right for it. Training uses the first.
FORMASAURUS = {
    "username": ["username"],
    "username or email": ["username", "email"],
    "email": ["email"],
    "email confirmation": ["email"],
    "password": PASSWORDS,
    "password confirmation": ["new-password"],
    "first name": ["given-name"],
    "middle name": ["additional-name"],
    "last name": ["family-name"],
    "full name": ["name"],
    "screen name (another nick which is not username)": ["nickname"],
    "organization name": ["organization"],
    "address": [*STREETS, "address-line2"],
    "full street address": STREETS,
    "street name": STREETS,
    "address line 1": STREETS,
    "address line 2": ["address-line2"],
    "apartment number": ["address-line2"],
    "city": ["address-level2"],
    "state": ["address-level1"],
    "postal code": ["postal-code"],
    "country": ["country"],
    "phone": ["tel"],
    "phone part 1": ["tel"],
    "phone part 2": ["tel"],
    "phone part 3": ["tel"],
    "gender": ["sex"],
    "full birth date": ["bday"],
    "day of birth": ["bday-day"],
    "month of birth": ["bday-month"],
    "year of birth": ["bday-year"],
    "url": ["url"],
    "credit card number": ["cc-number"],
    "credit card holder name": ["cc-name"],
    "credit card security code": ["cc-csc"],
    "credit card expiration month": ["cc-exp-month"],
    "credit card expiration year": ["cc-exp-year"],
    "pin code received by sms/...": ["one-time-code"],
    "search query": ["search"],
}
LIN = {
    "pwd": PASSWORDS,
    "short_pwd": PASSWORDS,
    "complex_pwd": PASSWORDS,
    "email": ["email"],
    "uname": ["username"],
    "fname": ["given-name"],
    "mname": ["additional-name"],
    "lname": ["family-name"],
    "full_name": ["name"],
    "phone": ["tel"],
    "zipcode": ["postal-code"],
    "city": ["address-level2"],
    "state": ["address-level1"],
    "street": STREETS,
    "street-line-1": STREETS,
    "street-line-2": ["address-line2"],
    "search_term": ["search"],
}
PURPOSES = {"login": "sign-in", "registration": "sign-up"}


@dataclass
class Form:
    source: str
    site: str
    html: str
    purpose: str | None  # None where the set does not say
    topics: dict[str, list[str]] = field(default_factory=dict)  # by field name, or else data-key


def read_lines(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_formasaurus(path: Path) -> list[Form]:
    forms = []
    for record in read_lines(path):
        purpose = PURPOSES.get(record["form"], "none")
        form = Form("formasaurus", record["site"], record["html"], purpose)
        for name, label in record["fields"].items():
            topics = FORMASAURUS.get(label, ["none"])
            if label == "password" and purpose != "none":
                topics = ["current-password" if purpose == "sign-in" else "new-password"]
            # A honeypot is made to look like a real field, and only its style gives it away.
            if label != "honeypot":
                form.topics[name] = topics
        forms.append(form)
    return forms


def read_lin(path: Path) -> list[Form]:
    """The set keeps no labels, only nearby words; those not from attributes stand in for one."""
    forms = []
    for record in read_lines(path):
        form = Form("lin2017", record["site"], "", None)
        for number, item in enumerate(record["fields"]):
            own = set(re.findall(r"[a-z0-9]+", item["html"].lower()))
            words = " ".join(word for word in item["words"].split() if word not in own)
            element = re.sub(r"^<(\w+)", rf'<\1 data-key="{number}"', item["html"])
            form.html += f"<p>{html.escape(words)} {element}</p>"
            # Its dates and parts of numbers are labelled by format, which says nothing of topic.
            if not re.match("date|year|phone-|mname-|street-|address-", item["topic"]):
                form.topics[str(number)] = ["none"]
            if item["topic"] in LIN:
                form.topics[str(number)] = LIN[item["topic"]]
        form.html = f"<form>{form.html}</form>"
        forms.append(form)
    return forms


def draw_example(heading: str, lines: list[str], dice: random.Random) -> Form:
    buttons, _, purpose = heading.partition("]")
    form = Form("examples", "", "", purpose.strip() or "none")
    for number, line in enumerate(lines):
        if len(lines) > 2 and dice.random() < 0.25:
            continue
        labels, _, topic = (part.strip() for part in line.rpartition("="))
        label = html.escape(dice.choice(labels.split("|")).strip())
        name = label if label.isascii() and dice.random() < 0.5 else ""
        kind = "password" if topic.endswith("password") else "text"
        form.html += f'<p><label>{label} <input data-key="{number}" name="{name}" type="{kind}">'
        form.html += "</label></p>"
        form.topics[str(number)] = [topic]
    button = html.escape(dice.choice(buttons.split("|")))
    form.html = f"<form>{form.html}<button>{button}</button></form>"
    return form


def read_examples(path: Path) -> list[Form]:
    dice = random.Random(0)
    text = re.sub(r"(?m)^#.*", "", path.read_text(encoding="utf-8-sig"))
    forms = []
    for block in re.split(r"(?m)^\[", text)[1:]:
        heading, *lines = filter(str.strip, block.splitlines())
        forms += [draw_example(heading, lines, dice) for _ in range(VARIANTS)]
    return forms


def read_all(folder: Path, more_examples: list[Path]) -> list[Form]:
    forms = read_formasaurus(folder / "formasaurus.jsonl.gz")
    forms += read_lin(folder / "lin2017.jsonl.gz")
    for path in [Path(__file__).with_name("examples.txt"), *more_examples]:
        forms += read_examples(path)
    return forms
