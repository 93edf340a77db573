"""Judges checks.yaml on a seeded Superset."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "pages"))

import seeded  # noqa: E402

SIGN_IN = HERE / "suite/scenarios/sign-in"
INTENT = (SIGN_IN / "intent.md").read_text(encoding="utf-8")
PLAYBOOK = (SIGN_IN / "playbook.md").read_text(encoding="utf-8")
PASSWORD = "Throwaway-123"  # as in serve.sh

sys.exit(seeded.main(seeded.App(HERE, INTENT, PLAYBOOK, PASSWORD, {"timeout": "20s"})))
