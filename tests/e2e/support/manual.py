"""The code blocks of the manual's pages."""

import re

from support.project import CHECKOUT


def read_blocks(page: str) -> list[tuple[str, str]]:
    """Each fenced block of docs/`page`, as its language and its text."""
    return re.findall(r"^```(\w*)\n(.*?)^```$", (CHECKOUT / "docs" / page).read_text(), re.S | re.M)


def find_path(block: str) -> str:
    """A block that is a whole file names it in a comment on its first line."""
    comment = re.match(r"(?:#|<!--) (\S+\.(?:md|yaml))\b", block)
    assert comment, f"this block names no file:\n{block}"
    return comment[1]
