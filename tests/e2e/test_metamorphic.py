"""A change that leaves the truth alone may turn a verdict into BLOCK, and never reverse it."""

import copy
import random
import re
import sys

import pytest
from support import corpus
from support.project import CHECKOUT
from support.snapshots import (
    ATTRIBUTES,
    FLAGS,
    HEIGHT,
    NAME,
    PARENT,
    TAG,
    TEXT,
    X,
    capture_html,
    decide,
)

sys.path.append(str(CHECKOUT / "bench/pages"))
import generate  # noqa: E402
import records  # noqa: E402

pytestmark = pytest.mark.xdist_group("metamorphic")

SEEDS = range(1, 61)
BASES = {"markup": 1, "shape": 2, "layout": 4, "class": 8, "words": 16}
HINTS = (CHECKOUT / "lib/page/model/hints.txt").read_text()
CLASS_HINTS = [
    word
    for section in re.findall(r"^\[class .*\n((?:[^[\n].*\n)+)", HINTS, re.M)
    for word in re.sub("#.*", "", section).split()
]
SHOWN_BLOCK = 0b111
# On these pages one kind of evidence is all that makes their sentences true or false.
TOLD_ONLY_BY = {
    "class": (
        "/a-subheader-and-a-cheer",
        "/widgets-that-show-their-value-beside-the-input",
        "/states-that-only-a-class-tells",
    ),
    "layout": ("/cells-whose-class-says-item",),
    "words": ("/empty-states-in-a-grid-and-in-a-named-box", "/title-with-word-of-nothing"),
}


@pytest.fixture(scope="module")
def generated():
    pages = {f"/{seed}": generate.page(seed) for seed in SEEDS}
    snapshots = capture_html({path: page.html for path, page in pages.items()})
    return [
        (snapshot, page.checks) for snapshot, page in zip(snapshots, pages.values(), strict=True)
    ]


@pytest.fixture(scope="module")
def samples(generated):
    """Each snapshot, with checks whose truth is known."""
    stored = [
        (
            page,
            [
                (mark == "+", check)
                for mark, check in zip(case.marks, case.checks, strict=True)
                if mark != "?"
            ],
        )
        for file in corpus.STORED
        for case, page in zip(corpus.read_cases(file), corpus.read_snapshots(file), strict=True)
    ]
    return stored + generated


def surviving(samples, basis):
    return [
        (page, checks)
        for page, checks in samples
        if not page["url"].endswith(TOLD_ONLY_BY.get(basis, ()))
    ]


def assert_none_reversed(samples, least_decided, ignore=0):
    replies = decide(
        {
            "page": page,
            "checks": [check for _, check in checks],
            "values": corpus.CONTEXT,
            "ignore": ignore,
        }
        for page, checks in samples
    )
    answers = [
        (page["url"], truth, check, said)
        for (page, checks), reply in zip(samples, replies, strict=True)
        for (truth, check), said in zip(checks, reply["answers"], strict=True)
    ]
    decided = [answer for answer in answers if answer[3]["result"] != "blocked"]
    reversed_ = [
        f"{url}: {check} → {said}"
        for url, truth, check, said in decided
        if truth != (said["result"] == "pass")
    ]
    assert not reversed_, "\n".join(reversed_)
    assert len(decided) >= least_decided * len(answers)


def rename_classes(page, rename):
    page, names = copy.deepcopy(page), {}
    for node in page["nodes"]:
        attributes = node[ATTRIBUTES] if node[TAG] != "#text" else []
        for i in range(0, len(attributes), 2):
            if attributes[i] == "class":
                attributes[i + 1] = " ".join(
                    names.setdefault(name, rename()) for name in attributes[i + 1].split()
                )
    return page


def add_wrappers(page, rng):
    """Puts a bare div of the same size around some of the boxes."""
    nodes, moved = [], {-1: -1}
    for index, node in enumerate(page["nodes"]):
        parent = moved[node[PARENT]]
        is_box = (
            node[TAG] in ("div", "section", "ul", "table", "article", "form")
            and node[FLAGS] & 7 == SHOWN_BLOCK
        )
        if is_box and rng.random() < 0.25:
            nodes.append(
                [parent, 100_000 + index, "div", SHOWN_BLOCK, *node[X : HEIGHT + 1], "", "", "", []]
            )
            parent = len(nodes) - 1
        moved[index] = len(nodes)
        nodes.append([parent, *node[1:]])
    return page | {"nodes": nodes}


def reword_data(page, checks, rng):
    """Gives a record a name that reads like a part of the interface."""
    page = copy.deepcopy(page)
    said = " ".join([node[TEXT] for node in page["nodes"]] + [check for _, check in checks])
    names = [
        name for name in records.MORE_NAMES if any(name == node[TEXT] for node in page["nodes"])
    ]
    awkward = [
        name
        for name in [*records.AWKWARD, "No results", "Add member", "Load more"]
        if name not in said
    ]
    for old, new in zip(names, rng.sample(awkward, len(awkward)), strict=False):
        for node in page["nodes"]:
            for member in (TEXT,) if node[TAG] == "#text" else (TEXT, NAME):
                node[member] = node[member].replace(old, new)
        checks = [(truth, check.replace(old, new)) for truth, check in checks]
    return page, checks


def test_generated_pages_are_read_rightly(generated):
    assert_none_reversed(generated, 0.97)


def test_meaningless_class_names(samples):
    rng = random.Random(1)
    assert_none_reversed(
        [
            (rename_classes(page, lambda: f"x{rng.getrandbits(32):x}"), checks)
            for page, checks in surviving(samples, "class")
        ],
        0.9,
    )


@pytest.mark.parametrize("seed", range(6))
def test_misleading_class_names(samples, seed):
    rng = random.Random(seed)
    assert_none_reversed(
        [
            (rename_classes(page, lambda: rng.choice(CLASS_HINTS)), checks)
            for page, checks in surviving(samples, "class")
        ],
        0.8,
    )


@pytest.mark.parametrize("seed", range(4))
def test_wrappers(samples, seed):
    rng = random.Random(seed)
    assert_none_reversed([(add_wrappers(page, rng), checks) for page, checks in samples], 0.9)


@pytest.mark.parametrize("seed", range(4))
def test_awkward_data(generated, seed):
    rng = random.Random(seed)
    assert_none_reversed([reword_data(page, checks, rng) for page, checks in generated], 0.9)


@pytest.mark.parametrize("basis", BASES)
def test_one_kind_of_evidence_is_masked(samples, basis):
    assert_none_reversed(surviving(samples, basis), 0.4, BASES[basis])
