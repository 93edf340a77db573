"""One run of each kind of fault. bench/faults makes a thousand."""

import json
import subprocess
import sys

from support.project import CHECKOUT


def test_no_fault_does_harm():
    done = subprocess.run([sys.executable, CHECKOUT / "bench/faults", "16", "0", "2"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout.splitlines()[-1])["struck"] >= 12
