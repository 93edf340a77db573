"""This machine as a test needs it: its browser, a certificate, or some system files replaced."""

from __future__ import annotations

import functools
import re
import shlex
import ssl
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

import pytest

from support.project import HAS_NAMESPACES, Project

needs_namespaces = pytest.mark.skipif(not HAS_NAMESPACES, reason="user namespaces are off")


@functools.cache
def find_browser() -> str:
    """The path of the browser that roadbook takes."""
    with tempfile.TemporaryDirectory() as folder:
        said = Project(Path(folder)).roadbook("doctor").stdout
    found = re.search(r"^✓ browser .* \((.*)\)$", said, re.MULTILINE)
    assert found, said
    return found[1]


def make_certificate(folder: Path, name: str = "IP:127.0.0.1") -> tuple[Path, ssl.SSLContext]:
    """A self-signed certificate for `name`, and a server's context that presents it."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName={name}"
    subprocess.run(["openssl", *request.split(), "-keyout", key, "-out", certificate], capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return certificate, context


def replacing(files: Mapping[str, Path]) -> list[str]:
    """A Project's `prefix` under which each system path shows the test's own file or folder."""
    mounts = "".join(f"mount --bind {shlex.quote(str(own))} {path} && " for path, own in files.items())
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", mounts + 'exec "$@"', "-"]
