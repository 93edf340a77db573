"""Timers that tick for ever: when they are waited out, and when not."""

from support.project import BLOCK, FAIL, PASS

# The page's timers all share one callback, as under a framework that wraps them.
SHARED = """<p id=state>Fresh</p><button onclick="later(() => state.textContent = 'Armed')">Arm</button>
<button onclick="fetch('/fired?' + state.textContent)">Fire</button>
<script>const later = (work) => setTimeout(() => work(), 1000); const tick = () => later(tick); tick()</script>"""
# Its first round replaces the value, which shows whether that round was waited for.
TELLING = """<p id=state>Early</p>
<script>function tick() { state.textContent = "Late"; setTimeout(tick, 1000) } setTimeout(tick, 1000)</script>"""


def test_the_judge_reads_what_a_clock_makes_of_the_page(project):
    project.page(TELLING)
    project.config(timeout="2s")
    step = '  - go: open /\n    check:\n      - the page shows "{}"\n'
    project.scenario(actions=["reload"], expect="steps:\n" + step.format("Late") + step.format("Early"))
    result = project.run("flow").expect(FAIL)
    assert [answer["result"] for answer in result.answers()] == ["pass", "fail"]


def test_a_clock_from_inspect_can_be_declared(project):
    # Its timers never fire, so a page that waits for one never becomes idle.
    project.page("""<p>Here</p><script>let id; const idle = () => "never";
        (function hold() { clearTimeout(id); id = setTimeout(idle, 1000); requestAnimationFrame(hold) })()</script>""")
    project.config(timeout="1s")
    project.scenario(actions=['click "Gone" if it is there'], checks=['the page shows "Here"'])
    project.run("flow").expect(PASS, "a timer of 1000 ms is pending")
    (line,) = project.roadbook("inspect", "/").expect(PASS).stdout.split("Clocks\n")[1].splitlines()
    project.write("roadbook.yaml", project.read("roadbook.yaml") + f"background_timers:\n{line}\n")
    assert "pending" not in project.run("flow").expect(PASS).output


def test_other_timers_count_beside_a_declared_clock(project):
    project.page(TELLING + """<script>setTimeout(() => document.body.append("Error"), 1000)</script>""")
    (clock,) = project.roadbook("inspect", "/", "--json").json()["clocks"]
    project.config(background_timers=[clock], timeout="2s")
    project.scenario(actions=["reload"], checks=['the page does not show "Error"'])
    project.run("flow").expect(FAIL)


def test_a_timer_that_an_input_starts_is_no_known_clock(project, backend):
    backend.get("/", SHARED)
    backend.get("/fired", {})
    project.config(background_timers=["1000 ms () => work()"])
    project.scenario(actions=['click "Arm"', 'click "Fire"'], checks=["the status is 200"])
    project.run("flow").expect(PASS)
    assert [request.query for request in backend.received("GET", "/fired")] == [{"Armed": ""}]


def test_a_timer_must_be_named_as_inspect_names_it(project):
    project.page("<p>Here</p>")
    project.config(background_timers=["tick"])
    project.scenario(actions=["reload"], checks=['the page shows "Here"'])
    project.run("flow").expect(BLOCK, '"tick" names no timer', "roadbook inspect")
