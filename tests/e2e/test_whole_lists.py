"""`the whole table`, `on this page`, and checks that say neither."""

import itertools

import pytest
from support.project import BLOCK, PASS
from support.steps import run_steps

HEAD = "<h1>Users</h1><table><thead><tr><th>Name<th>Role</thead><tbody id=rows>"
ROW = "const row = (n) => `<tr><td>User ${n}<td>Guest`, some = (from, to) => Array.from({length: to - from}, (_, i) => row(from + i)).join('');"
ARROWS = f"""{HEAD}</table><nav aria-label=Pages><button id=back disabled>‹</button> <button id=end onclick="show(2)">»</button>
<button id=on onclick="show(page + 1)">›</button></nav>
<script>{ROW} let page; function show(n) {{ page = n; rows.innerHTML = some(3 * n, 3 * n + 3); on.disabled = end.disabled = n == 2 }} show(0)</script>"""
MORE = f"""{HEAD}</table><button onclick="rows.innerHTML = some(0, rows.rows.length + 3); this.hidden = rows.rows.length == 9">Load more</button>
<script>{ROW} rows.innerHTML = some(0, 3)</script>"""
ENDLESS = f"""{HEAD}</table><button onclick="rows.innerHTML = some(at += 2, at + 2)">Next</button>
<script>{ROW} let at = 0; rows.innerHTML = some(0, 2)</script>"""
SCROLLING = f"""{HEAD}</table><style>td {{ height: 60px }}</style>
<script>{ROW} rows.innerHTML = some(0, 20); onscroll = () => {{ if (rows.rows.length < 60) rows.insertAdjacentHTML("beforeend", some(rows.rows.length, rows.rows.length + 20)) }}</script>"""
VIRTUAL = """<h1>Users</h1><div id=box style="height: 300px; overflow: auto"><ul id=list style="position: relative; height: 1200px; margin: 0"></ul></div>
<script>(box.onscroll = () => { const first = Math.floor(box.scrollTop / 30);
  list.innerHTML = Array.from({length: Math.min(12, 40 - first)}, (_, i) => `<li style="position: absolute; height: 30px; top: ${30 * (first + i)}px">User ${first + i}`).join("") })()</script>"""


def paged(names, footer=""):
    """A page of three of `names()`, with a numbered pager."""

    def answer(request):
        page, everyone = int(request.query.get("p", 1)), names()
        rows = "".join(f"<tr><td>{name}<td>Guest" for name in everyone[3 * page - 3 : 3 * page])
        links = " ".join(f"<b>{n}</b>" if n == page else f"<a href=?p={n}>{n}</a>" for n in range(1, (len(everyone) + 2) // 3 + 1))
        return f"{HEAD}{rows}</table><nav aria-label=Pages>{links}</nav>{footer}"

    return answer


NAMES = "Ada Bob Cy Dan Eve Fay Gus".split()


@pytest.mark.sanitize
def test_a_pager_is_followed(project, backend):
    backend.get("/", paged(lambda: NAMES))
    checks = {
        "the whole table has 7 rows": "pass",
        "整个表格有 3 行": "fail",
        "the whole table has 7 refunds": "blocked: refunds",
        'the whole table shows "Gus"': "pass",
        'the whole table shows "Zed"': "fail",
        'the whole table does not show "Eve"': "fail",
        "整个表格不显示「Zed」": "pass",
        'every row in the whole table shows "Guest"': "pass",
        'every row in the whole table shows "Ada"': "fail",
        "the table has 3 rows on this page": "pass",
        "本页的表格有 7 行": "fail",
        'the table does not show "Eve" on this page': "pass",
        'the table does not show "Zed"': "pass",
        "the table has 5 rows": "fail",
        "the table has 3 rows": "blocked: add `on this page`",
        'the table shows "Gus"': "blocked: say `the whole list`",
    }
    run_steps(project, {"open /": checks})


def test_inspect_and_lint_know_the_forms(project, backend):
    backend.get("/", paged(lambda: NAMES, "<input placeholder=Filter>"))
    project.roadbook("inspect", "/").expect(PASS, "it holds more", "searches")
    checks = ["the whole table has 7 rows", 'the whole table is sorted by "Name"', "the whole table has 7 rows on this page"]
    project.scenario(go="stay on the page", checks=checks, actions=['wait until the whole table shows "Ada"'])
    said = project.roadbook("lint").output
    for words in ("only in a step that opens a page", "of a whole list, one can say", "either the whole list or this page", "only the judge"):
        assert words in said


def test_other_ways_to_the_rest_of_a_list(project, backend):
    for path, page in {"/arrows": ARROWS, "/more": MORE, "/scrolling": SCROLLING, "/virtual": VIRTUAL}.items():
        backend.get(path, page)
    steps = {
        "open /arrows": {"the whole table has 9 rows": "pass"},
        "open /more": {"the whole table has 9 rows": "pass", "the whole table has 18 rows": "fail"},
        "open /scrolling": {"the whole table has 60 rows": "pass"},
        "open /virtual": {"the whole list has 40 items": "pass", 'the whole list does not show "User 25"': "fail"},
    }
    run_steps(project, steps)


def test_a_walk_that_is_not_sure_blocks(project, backend):
    # A step loads its first page three times before it turns to the second.
    loads, later = itertools.count(), itertools.count()
    backend.get("/shifting", paged(lambda: ["New"] * (next(loads) > 2) + NAMES))
    backend.get("/shrinking", paged(lambda: NAMES[:-1] if next(later) > 4 else NAMES))
    backend.get("/miscounted", paged(lambda: NAMES, "<p>1–3 of 9</p>"))
    backend.get("/middle", paged(lambda: NAMES, "<a href=?p=1>Previous</a>"))
    backend.get("/stuck", f"{HEAD}<tr><td>Ada<td>Guest<tr><td>Bob<td>Guest</table><button>Next</button>")
    backend.get("/endless", ENDLESS)
    absent = 'the whole table does not show "Zed"'
    why = {"shifting": "like row", "shrinking": "changed", "miscounted": "has 9 rows", "middle?p=2": "first page", "stuck": "no way", "endless": "100 pages"}
    run_steps(project, {f"open /{path}": {absent: f"blocked: {words}"} for path, words in why.items()}).expect(BLOCK)
