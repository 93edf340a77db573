"""Judges one admin app in each component library. Exits with 1 if a verdict is wrong or a cure blocks."""

import argparse
import sys
import threading

import checks
import server
import state
from server import measure


def judge(base: str, kit: str) -> list[measure.Answer]:
    """A false check takes the whole timeout, so only a page that loaded too late gets a long one."""
    cases = checks.cases(kit)
    answers = measure.judge(base, cases, "3s")
    late = {answer.path for answer in answers if "the page was not reached" in answer.note}
    again = measure.judge(base, [case for case in cases if case[0] in late], "15s")
    return [answer for answer in answers if answer.path not in late] + again


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/kits/run", description=__doc__)
    parser.add_argument("kits", nargs="*", metavar="KIT", help=", ".join(state.KITS))
    parser.add_argument("--serve", type=int, metavar="PORT", help="only serve; / lists the pages")
    options = parser.parse_args()
    kits = options.kits or state.KITS
    servable = [] if options.serve is None else [state.EDITORS]
    if unknown := set(kits) - {*state.KITS, *servable}:
        parser.error(f"no such kit: {', '.join(sorted(unknown))}")
    with measure.serve(server.handler(kits, []), options.serve or 0) as base:
        if options.serve is not None:
            print(base, flush=True)
            threading.Event().wait()
        answers = {kit: judge(base, kit) for kit in kits}
        everything = [answer for kit in kits for answer in answers[kit]]
        all_decided = measure.try_cures(base, everything, "3s")
    for kit in kits:
        for miss in measure.misses(answers[kit]):
            print(miss)
    for kit in kits:
        print(f"{kit}: {measure.tally(answers[kit])}")
    print(f"all: {measure.tally(everything)}")
    return int(measure.any_wrong(everything) or not all_decided)


if __name__ == "__main__":
    sys.exit(main())
