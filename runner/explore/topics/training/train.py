#!/usr/bin/env python3
"""Trains the weights of field topics, or measures them cross-validated by site.

Chromium and the page script take the snapshots, and build/field-topics makes the bags of words and
the decisions, so only the algebra happens here. Needs scikit-learn.
"""

import argparse
import json
import subprocess
import tempfile
import zlib
from collections import Counter
from pathlib import Path

import numpy
from capture import capture
from corpus import Form, read_all
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

HERE = Path(__file__).resolve().parent
FOLDS = 5
DIMENSIONS = 400
SMALLEST_WEIGHT = 8  # hundredths
CREDIT = """\
# Written by training/train.py. Learned from forms labelled by the Formasaurus authors
# (github.com/scrapinghub/Formasaurus, MIT) and by Lin and colleagues (ICST 2017,
# github.com/jwlin/icst2017, MIT), and from training/examples.txt.
"""
# Rules in topics.c tell these apart.
MERGED = {
    "current-password": "password",
    "new-password": "password",
    "address-line1": "street-address",
}

CONTEXT = ("before~", "after~", "form~", "button~", "fields:")

Sample = tuple[list[str], str, str]  # bag, class, site


def run_tool(tool: Path, snapshots: list[str], *arguments: str) -> list[list[dict]]:
    """For each form, what the shipped code says of its fields."""
    command = [str(tool), *arguments]
    done = subprocess.run(
        command, input="\n".join(snapshots), stdout=subprocess.PIPE, text=True, check=True
    )
    return [json.loads(line) for line in done.stdout.split("\n") if line]


def fit(name: str, samples: list[Sample], strength: float) -> str:
    # A word of one or two sites would only memorise them.
    sites = Counter(word for word, _ in {(w, site) for bag, _, site in samples for w in bag})
    kept = sorted(word for word, count in sites.items() if count >= 3 or "~" in word)
    vectorizer = CountVectorizer(analyzer=list, vocabulary=kept, dtype=float)
    # Concepts of the field itself carry over to other sites and languages best.
    emphasis = numpy.array([2.0 if word.startswith("~") else 1.0 for word in kept])
    bags = vectorizer.transform([bag for bag, _, _ in samples]).multiply(emphasis).tocsr()
    latent = TruncatedSVD(min(DIMENSIONS, len(kept) - 1), random_state=0).fit(bags)
    # Unweighted, the commonest class would take every doubtful field.
    regression = LogisticRegression(C=strength, max_iter=500, class_weight={"none": 0.5})
    regression.fit(latent.transform(bags), [label for _, label, _ in samples])
    weights = (regression.coef_ @ latent.components_ * emphasis).T
    lines = [f"[{name}] " + " ".join(regression.classes_)]
    for word, row in zip(["*", *kept], [regression.intercept_, *weights], strict=True):
        rounded = [round(weight * 100) for weight in row]
        pairs = [f"{i}:{w}" for i, w in enumerate(rounded) if abs(w) >= SMALLEST_WEIGHT]
        if pairs:
            lines.append(" ".join([word, *pairs]))
    return "\n".join(lines) + "\n"


def views(bag: list[str]) -> list[list[str]]:
    """The field as it is, in an unknown language, and alone: so no one cue is leaned on."""
    concepts = [word for word in bag if "~" in word or ":" in word]
    alone = [word for word in bag if not word.startswith(CONTEXT)]
    return [bag, concepts, alone] if any(word.startswith("~") for word in bag) else [bag]


def train(forms: list[tuple[Form, list[dict]]]) -> str:
    topics: list[Sample] = []
    purposes: list[Sample] = []
    for number, (form, fields) in enumerate(forms):
        site = form.site or str(number)
        for field in fields:
            if field["key"] in form.topics:
                topic = form.topics[field["key"]][0]
                topic = MERGED.get(topic, topic)
                topics += [(bag, topic, site) for bag in views(field["bag"])]
        if form.purpose and fields:
            purposes.append((fields[-1]["form_bag"], form.purpose, site))
    return CREDIT + fit("topic", topics, 1.0) + fit("purpose", purposes, 1.0)


def groups_of(form: Form, topic: str) -> list[str]:
    groups = [f"every field of {form.source}"]
    if topic.startswith(("address", "street", "postal", "country")):
        return [*groups, "address", "headline"]
    if topic.startswith("cc-"):
        return [*groups, "payment", "headline"]
    if topic != "none" and form.purpose in ("sign-in", "sign-up"):
        return [*groups, form.purpose, "headline"]
    return [*groups, "no topic"] if topic == "none" else groups


def fold_of(form: Form) -> int | None:
    return zlib.crc32(form.site.encode()) % FOLDS if form.site else None


def measure(tool: Path, forms: list[Form], snapshots: list[str], show_misses: bool) -> None:
    described = list(zip(forms, run_tool(tool, snapshots), strict=True))
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for fold in range(FOLDS):
        held_out = [i for i, form in enumerate(forms) if fold_of(form) == fold]
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as weights:
            weights.write(train([pair for pair in described if fold_of(pair[0]) != fold]))
            weights.flush()
            answers = run_tool(tool, [snapshots[i] for i in held_out], weights.name)
        for form, fields in zip((forms[i] for i in held_out), answers, strict=True):
            for field in (field for field in fields if field["key"] in form.topics):
                wanted = form.topics[field["key"]]
                groups = groups_of(form, wanted[0])
                total.update(groups)
                if field.get("topic", "none") in wanted:
                    right.update(groups)
                elif show_misses and "headline" in groups:
                    print(form.site, field["key"], wanted[0], "->", field.get("topic"))
            if form.purpose and fields:
                total["purpose of the form"] += 1
                right["purpose of the form"] += fields[-1].get("purpose", "none") == form.purpose
    for group, count in sorted(total.items()):
        print(f"{group:28} {right[group]:5} of {count:5}  {right[group] / count:.1%}")
    accuracy = round(right["headline"] / total["headline"], 4)
    print(json.dumps({"fields": total["headline"], "accuracy": accuracy}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds formasaurus.jsonl.gz and lin2017.jsonl.gz")
    parser.add_argument("--build", type=Path, default=HERE.parents[3] / "build")
    parser.add_argument("--examples", type=Path, action="append", default=[])
    parser.add_argument("--measure", action="store_true", help="cross-validate; write nothing")
    parser.add_argument("--misses", action="store_true", help="list the fields it got wrong")
    options = parser.parse_args()
    tool = options.build / "field-topics"
    forms = read_all(options.data, options.examples)
    snapshots = capture(tool, [form.html for form in forms])
    if options.measure:
        measure(tool, forms, snapshots, options.misses)
    else:
        weights = train(list(zip(forms, run_tool(tool, snapshots), strict=True)))
        (HERE.parent / "weights.txt").write_text(weights, encoding="utf-8")


if __name__ == "__main__":
    main()
