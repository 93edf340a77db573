"""Adds or drops annotation layers, for the scenarios' Setup and Cleanup."""

import argparse
import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3]))

from bench.superset.seed import Api  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("deed", choices=["add", "drop"])
parser.add_argument("names", nargs="+")
options = parser.parse_args()
api = Api(os.environ["ROADBOOK_BASE_URL"].rstrip("/"))
if options.deed == "add":
    for name in options.names:
        api.create("annotation_layer", name=name, descr="Made by Setup")
else:
    for layer in api.send("annotation_layer/", method="GET")["result"]:
        if layer["name"] in options.names:
            api.send(f"annotation_layer/{layer['id']}", method="DELETE")
