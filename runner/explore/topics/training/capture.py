"""Takes the page script's snapshot of many small forms in one start of Chromium."""

import html
import json
import subprocess
import tempfile
from pathlib import Path

# The policy keeps the forms from loading or running anything of their own.
PAGE = """<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-own'">
<body><script nonce="own" src="capture.js"></script>"""
LOOP = """
const lines = forms.map((form) => {
  document.body.innerHTML = form;
  return roadbook.snapshot();
});
document.body.innerHTML = "<pre></pre>";
document.body.firstChild.textContent = lines.join("\\n");
"""


def capture(tool: Path, forms: list[str]) -> list[str]:
    script = subprocess.check_output([tool, "--script"], text=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "page.html").write_text(PAGE, encoding="utf-8")
        (folder / "capture.js").write_text(
            f"const roadbook = {{}};\n{script}\nconst forms = {json.dumps(forms)};{LOOP}",
            encoding="utf-8",
        )
        command = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={folder}/profile"]
        command += ["--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom", f"{folder}/page.html"]
        page = subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True)
    return html.unescape(page.partition("<pre>")[2].rpartition("</pre>")[0]).split("\n")
