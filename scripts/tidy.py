"""Runs clang-tidy on the given files, several in one translation unit.

Most of its time for a file goes to the system's headers, and a batch walks those once. A batch
that is not clean is tried again file by file, so that no finding comes of the joining itself.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# What a file declares for itself: static functions and variables, macros, types, its entry point.
OWN_NAMES = (r"^static [^=;(\[{]*?(\w+) ?[(\[=;]", r"^#define (\w+)", r"^(?:typedef .*|\}) (\w+)(?:;|\[)", r"^int (main|LLVMFuzzer\w+)\(")


def make_batches(paths: list[Path]) -> list[list[Path]]:
    """The files of a batch are in one folder, and so have the same flags, and share no name."""
    batches: list[tuple[list[Path], set[str]]] = []
    for path in paths:
        text = path.read_text()
        names = {name for pattern in OWN_NAMES for name in re.findall(pattern, text, re.MULTILINE)}
        for files, taken in batches:
            if (files[0].parent, files[0].suffix) == (path.parent, path.suffix) and not names & taken:
                files.append(path)
                taken.update(names)
                break
        else:
            batches.append(([path], names))
    return sorted((files for files, _ in batches), key=len, reverse=True)


def find_faults(batch: list[Path]) -> str:
    joined = [f"--extra-arg=-include{path.resolve()}" for path in batch[1:]]
    if joined:
        # check_includes.py refuses a real #include of a .c file, and the build real shadowing.
        joined += ["--checks=-bugprone-suspicious-include", "--extra-arg=-Wno-shadow", r"--header-filter=\.c$"]
    command = ["clang-tidy", "-p", "build", "--quiet", *joined, str(batch[0])]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        return ""
    return "".join(find_faults([path]) for path in batch) if joined else done.stdout or done.stderr or f"{batch[0]}: failed\n"


def main() -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = "".join(pool.map(find_faults, make_batches([Path(name) for name in sys.argv[1:]])))
    sys.exit(faults or 0)


if __name__ == "__main__":
    main()
