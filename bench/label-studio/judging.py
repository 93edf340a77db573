"""Judges checks.yaml on a seeded Label Studio."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "pages"))

import seeded  # noqa: E402

INTENT = """## Goal
Sign in.

## Parameters
- email: ada@example.test
- password: {env.APP_PASSWORD}
"""
PLAYBOOK = """1. Action: open /user/login/ → type {email} into "Email Address" \
→ type {password} into "Password" → click the button "Log in"
   Arrived: the page shows "Recent Projects"
"""
PASSWORD = "Throwaway-123"  # as in serve.sh
# The tips are a 404 without a network, and fill no list.
SETTINGS: dict[str, object] = {"background_requests": ["/heidi-tips*"]}

sys.exit(seeded.main(seeded.App(HERE, INTENT, PLAYBOOK, PASSWORD, SETTINGS)))
