"""What a page is about: a list of records, labelled facts, and a form's fields."""

import random
from dataclasses import dataclass

PEOPLE = ["Ada King", "Bo Lind", "Chen Wu", "Dara Okoye", "Emil Roth", "Fay Marsh", "Gus Pardo"]
# Names that read like an empty state, a total, a pager, a header or a spinner.
AWKWARD = [
    "No onions",
    "Total",
    "Page 3 photos",
    "Nothing to wear",
    "Next steps",
    "Loading dock",
    "Empty crates",
    "Top 10 results",
    "Show more kindness",
    "None of the above",
    "Name tags",
]
# Title, the columns of the name and the person, states, and names whose first begins the second.
SUBJECTS = [
    ("Orders", "Order", "Customer", "Paid,Shipped,Refunded", "Lamp,Lamp shade,Oak desk,Wool rug"),
    ("Tasks", "Task", "Assignee", "Open,Blocked,Started", "Call Eve,Call Eve again,Pay rent,Sweep"),
    ("Projects", "Name", "Owner", "Active,Paused,Planned", "Atlas,Atlas Two,Borealis,Cinder"),
    ("Albums", "Title", "Author", "Shared,Private,Public", "Rome,Rome at night,Harbour,Wedding"),
    ("Recipes", "Dish", "Cook", "Tested,Draft,Retired", "Soup,Soup of the day,Flatbread,Risotto"),
    ("Vendors", "Company", "Buyer", "Approved,Pending,Lapsed", "Acme,Acme Labs,Brightway,Corvid"),
]
MORE_NAMES = ["Juniper", "Blue Heron", "Quartz", "Maple Grove", "Tern", "Old Mill"]


@dataclass
class Record:
    name: str
    person: str
    status: str
    amount: str

    @property
    def cells(self) -> list[str]:
        return [self.name, self.person, self.status, self.amount]


@dataclass
class Listing:
    title: str
    columns: list[str]  # of `Record.cells`
    statuses: list[str]
    records: list[Record]
    absent: list[str]  # names that no record has or contains
    action: str | None  # the button that each record has


@dataclass
class Fact:
    label: str
    value: str
    wrong: str


@dataclass
class Field:
    kind: str  # text, textarea, select, radio or checkbox
    label: str
    options: list[str]  # the values that it might hold
    value: str  # empty where nothing is typed or ticked
    disabled: bool = False


def listings(rng: random.Random, count: int) -> list[Listing]:
    return [listing(rng, *subject) for subject in rng.sample(SUBJECTS, count)]


def listing(
    rng: random.Random, title: str, key: str, person: str, states: str, usual: str
) -> Listing:
    count = rng.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6])
    pool = usual.split(",") + MORE_NAMES
    wanted = rng.sample(AWKWARD, rng.choice([0, 0, 1, 2])) + (pool[:2] * (rng.random() < 0.3))
    names = list(dict.fromkeys(wanted + rng.sample(pool, len(pool))))[:count]
    rng.shuffle(names)
    statuses = states.split(",")
    used = statuses if rng.random() < 0.7 else [rng.choice(statuses)]
    records = [
        Record(name, who, rng.choice(used), f"${dollars}.{rng.choice(['00', '25', '90'])}")
        for name, who, dollars in zip(
            names, rng.sample(PEOPLE, count), rng.sample(range(11, 990), count), strict=True
        )
    ]
    absent = [name for name in pool if not any(name in had for had in names)]
    columns = [key, person, "Status", rng.choice(["Amount", "Cost", "Price"])]
    return Listing(title, columns, statuses, records, absent, rng.choice([None, "Edit", "Remove"]))


def facts(rng: random.Random, figures_only: bool) -> list[Fact]:
    counts = [str(n) for n in rng.sample(range(7, 400), 6)]
    sums = [f"{n:,}.50" for n in rng.sample(range(1000, 9000), 4)]
    pairs = [
        ("Visitors", counts[:2]),
        ("Open tickets", counts[2:4]),
        ("Seats", counts[4:]),
        ("Overdue", ["0", "3"]),
        ("Balance", sums[:2]),
        ("Revenue", ["$" + figure for figure in sums[2:]]),
    ]
    if not figures_only:
        pairs += [
            ("Plan", ["Team", "Team Plus"]),
            ("Region", ["Lisbon", "Oslo"]),
            ("Manager", ["Ines Vale", "Ines Valente"]),
            ("Diet", ["No nuts", "Vegan"]),
            ("Billing", ["Monthly", "Yearly"]),
            ("Reference", ["INV-204", "INV-2041"]),
        ]
    chosen = rng.sample(pairs, rng.randint(2, 4))
    return [Fact(label, *rng.sample(values, 2)) for label, values in chosen]


def fields(rng: random.Random) -> list[Field]:
    choices = [
        ("text", "Nickname", ["Robin", "Robin B"]),
        ("text", "Email", ["kim@example.com", "lou@example.com"]),
        ("text", "City", ["Ghent", "Turin"]),
        ("textarea", "Remarks", ["Ring twice", "Leave at the door"]),
        ("select", "Country", ["Spain", "Norway", "Chile"]),
        ("select", "Language", ["Dutch", "Greek", "Polish"]),
        ("radio", "Delivery", ["Courier", "Pickup", "Post"]),
        ("checkbox", "Newsletter", ["on"]),
        ("checkbox", "Gift wrap", ["on"]),
    ]
    made = []
    for kind, label, options in rng.sample(choices, rng.randint(2, 5)):
        value = rng.choice(options if kind in ("select", "radio") else [*options, ""])
        made.append(Field(kind, label, options, value, kind == "text" and rng.random() < 0.2))
    return made
