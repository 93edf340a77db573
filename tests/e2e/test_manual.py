"""The manual's links, the messages and code that it quotes, and its recipes."""

import re

import yaml
from support.backend import Response, redirect
from support.manual import find_path, read_blocks
from support.project import CHECKOUT, FAIL, PASS

PAGES = [*CHECKOUT.glob("README*.md"), *CHECKOUT.glob("docs/*.md")]


def read_prose(page):
    return re.sub(r"^(```+).*?^\1$", "", page.read_text(), flags=re.S | re.M)


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken, reached = [], set()
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read_prose(page)):
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in list_anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
            if page.name == "README.md":
                reached.add(target)
    assert broken == []
    assert set(PAGES) - reached == {CHECKOUT / "README.md"}


def test_both_readmes_give_the_same_figures():
    english, chinese = (
        sorted(re.findall(r"\d+(?:[.,]\d+)?%?", "".join(re.findall("^- .*", read_prose(CHECKOUT / name), re.M))))
        for name in ("README.md", "README.zh-CN.md")
    )
    assert english == chinese != []


def test_the_quoted_messages_are_in_the_source():
    folders = ("launcher", "runner", "judge", "lib", "protocol")
    source = "".join(file.read_text() for folder in folders for file in CHECKOUT.glob(f"{folder}/**/*.c"))
    # The compiler joins string literals that follow each other.
    source = re.sub(r'"[\s\\]+"', "", source)
    cells = re.findall(r"^\| (`.*?`) \|", (CHECKOUT / "docs/blocked.md").read_text(), re.M)
    messages = re.findall("`(.*?)`", " ".join(cells))
    assert len(messages) > 40
    patterns = {message: re.escape(message).replace("…", r"[`\\\"]*%[su][`\\\"]*") for message in messages}
    assert [message for message, pattern in patterns.items() if not re.search(pattern, source)] == []


def test_the_tour_of_the_code_names_what_is_there():
    text = (CHECKOUT / "docs/contributing.md").read_text()
    paths = re.findall(r"`(\w+/[\w./]*)`", text)
    functions = re.findall(r"`(\w+)` in `([\w/]+\.c)`", text)
    assert paths and [path for path in paths if not (CHECKOUT / path).exists()] == []
    assert functions and [name for name, file in functions if f"{name}(" not in (CHECKOUT / file).read_text()] == []


class Notes:
    """The app of docs/recipes.md."""

    def __init__(self, backend):
        self.notes, self.approvers, self.is_broken = {}, [], False
        backend.get("/", "<h1>Welcome</h1>")
        backend.get(
            "/login",
            "<h1>Sign in</h1><form method=post><input name=email aria-label=Email>"
            "<input name=password type=password aria-label=Password><button>Sign in</button></form>",
        )
        backend.post("/login", lambda request: redirect("/notes", cookie=f"user={request.form()['email']}"))
        backend.get("/notes", lambda request: self.draw() if self.user(request) else redirect("/login"))
        backend.post("/notes", self.add)
        backend.post("/approve", self.approve)
        backend.get("/export", self.export)

    @staticmethod
    def user(request):
        return request.headers.get("Cookie", "").removeprefix("user=")

    def draw(self, error=""):
        rows = "".join(
            f"<tr><td>{title}<td>{author}<td>{status}<td><form method=post action=/approve>"
            f"<button name=title value='{title}'>Approve</button></form>"
            for title, (author, status) in self.notes.items()
        )
        return (
            "<h1>Notes</h1><form method=post><input name=title aria-label=Title aria-describedby=error "
            f"aria-invalid={'true' if error else 'false'}><p id=error>{error}</p><button>Add note</button></form>"
            f"<table><tr><th>Note<th>Author<th>Status<th>{rows}</table><a href=/export>Export</a>"
        )

    def add(self, request):
        title = request.form()["title"]
        if title != "Untitled" or self.is_broken:
            self.notes[title] = self.user(request), "Draft"
        return Response(self.draw("That title is reserved"), 422) if title == "Untitled" else redirect("/notes")

    def approve(self, request):
        title = request.form()["title"]
        self.approvers.append(self.user(request))
        self.notes[title] = self.notes[title][0], "Approved"
        return redirect("/notes")

    def export(self, _):
        headers = {"Content-Type": "text/csv", "Content-Disposition": "attachment; filename=notes.csv"}
        return Response("\n".join(["title", *self.notes]), headers=headers)


def test_the_recipes_pass(project, backend):
    app = Notes(backend)
    for _, text in read_blocks("recipes.md"):
        if find_path(text) == "roadbook.yaml":
            project.config(**yaml.safe_load(text))
        else:
            project.write(find_path(text), text)
    project.env["APP_PASSWORD"] = "Throwaway-123"
    assert project.run("--json").expect(PASS).json()["counts"]["pass"] == 3
    assert app.approvers == ["bob@example.test"]
    app.is_broken = True
    project.run("reserved-title").expect(FAIL, '✗ the page does not show "Untitled"')
