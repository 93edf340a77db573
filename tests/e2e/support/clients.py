"""Programs that use the official MCP and A2A client SDKs."""

import json
import subprocess
from typing import Any

import pytest

from support.project import CHECKOUT, PATIENCE_SECONDS

CLIENTS = CHECKOUT / "tests" / "e2e" / "clients"

needs_sdks = pytest.mark.skipif(
    not (CLIENTS / "node_modules").exists(), reason="run `npm install` in tests/e2e/clients"
)


def run_client(script: str, *arguments: object) -> Any:
    command = ["node", str(CLIENTS / script), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
