"""With no playbook, or a step in loose prose, the runner finds the way and writes it down."""

import pytest
from support.backend import redirect
from support.project import BLOCK, CHECKOUT, FAIL, PASS

PLAYBOOK = "scenarios/flow/playbook.md"
NAV = """<nav><a href="/about">About</a> <a href="/logout">Sign out</a>
<a href="/wipe">Delete everything</a> <a href="/desk">Desk</a></nav>"""


@pytest.fixture
def notes(backend, project):
    """An app whose notes are two links deep, past a dead end. Returns the stored titles."""
    stored = ["Shopping", "Shopping list"]

    def listing(_):
        rows = "".join(
            f"""<li><span>{title}</span> <form method=post action="/delete?n={n}"
            onsubmit="return confirm('Delete it?')"><button>Delete</button></form></li>"""
            for n, title in enumerate(stored)
        )
        return f"{NAV}<h1>Notes</h1><a href='/compose'>New note</a><main><ul>{rows}</ul></main>"

    def create(request):
        stored.append(request.form()["t"])
        return redirect("/all")

    def delete(request):
        del stored[int(request.query["n"])]
        return redirect("/all")

    backend.get(
        "/",
        f"""{NAV}<h1>Welcome</h1><form method=post action=/feedback>
        <label>Title <input name=t></label><button>Send feedback</button></form>""",
    )
    backend.get("/about", f"{NAV}<h1>About us</h1>")
    backend.get("/desk", f"{NAV}<h1>Your desk</h1><a href='/all'>Notes</a>")
    backend.get("/all", listing)
    backend.get(
        "/compose",
        f"""{NAV}<h1>New note</h1><form method=post action=/create>
        <label>Subject <input name=t required></label><label>Body <textarea name=b></textarea></label>
        <label><input type=checkbox name=pinned> Pinned</label>
        <button formaction=/discard>Discard</button><button>Save</button></form>""",
    )
    backend.post("/create", create)
    backend.post("/delete", delete)
    project.config(timeout="2s")
    return stored


def writes(backend):
    assert not backend.received("GET", "/logout") + backend.received("GET", "/wipe")
    return [request.path for request in backend.received("POST")]


def test_a_goal_becomes_a_playbook_without_dead_ends(project, backend, notes):
    project.scenario(
        goal="Create a pinned note with the given title.",
        parameters={"title": "Milk {unique}"},
        go="open /all",
        checks=["the list shows {title}"],
    )
    project.run().expect(PASS, 'looking: click "About"')
    assert writes(backend) == ["/create"]
    assert backend.received("POST")[0].form()["pinned"] == "on"
    playbook = project.read(PLAYBOOK)
    assert 'click "Desk" → click "Notes" → click "New note"' in playbook
    assert "Arrived: the page shows {title}" in playbook
    assert not any(text in playbook for text in ("About", "Milk", "127.0.0.1", "unconfirmed"))
    assert "looking" not in project.run().expect(PASS).output
    assert project.read(PLAYBOOK) == playbook


def test_only_the_named_row_is_deleted(project, backend, notes):
    project.scenario(
        goal='Delete the note "Shopping".', go="open /all", checks=["the list has exactly 1 item"]
    )
    project.run().expect(PASS)
    assert notes == ["Shopping list"]


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("Create an invoice with the given title.", "could not be placed"),
        ("Delete a note.", "could not be placed"),
        ("Add a note. Then, as another user, delete it.", "a change of user"),
        ('Do not delete the note "Shopping".', "nothing to do"),
        ('Delete the note "Shopping" if it is empty.', "a condition"),
        ("Create a note.\n## Red lines\n- never click \"Save\"", "red line"),
        ("Create a note.\n## Red lines\n- be gentle with it", "needs a model or a person"),
    ],
)
def test_in_doubt_nothing_is_written(project, backend, notes, goal, reason):
    project.scenario(goal=goal, parameters={"title": "Milk"}, checks=['the page shows "Welcome"'])
    project.run().expect(BLOCK, reason)
    assert writes(backend) == []
    assert not (project.root / PLAYBOOK).exists()


def test_a_value_is_not_guessed_into_a_field_for_something_else(project, backend, notes):
    project.scenario(
        goal="Create a note with the given colour.",
        parameters={"colour": "red"},
        checks=['the page shows "Welcome"'],
    )
    project.run().expect(BLOCK, "could not be placed")
    assert writes(backend) == []


def test_a_route_that_fails_is_not_kept(project, backend, notes):
    backend.post("/create", redirect("/all"))
    project.scenario(
        goal="Add a note.",
        parameters={"title": "Milk"},
        go="open /all",
        checks=["the list shows {title}"],
    )
    project.run().expect(FAIL)
    assert not (project.root / PLAYBOOK).exists()


def test_a_run_that_is_cut_short_is_taken_up_again(project, backend, notes):
    goal = "Add a note with the given title, then {} it."
    parameters = {"title": "Milk {unique}"}
    checks = ["the list does not show {title}"]
    project.scenario(goal=goal.format("star"), parameters=parameters, go="open /all", checks=checks)
    project.run().expect(BLOCK, "`star it` could not be placed")
    assert "unconfirmed" in project.read(PLAYBOOK)
    project.scenario(goal=goal.format("delete"), parameters=parameters)
    assert "exploring: type" not in project.run().expect(PASS).output
    assert writes(backend) == ["/create", "/create", "/delete"]
    assert "unconfirmed" not in project.read(PLAYBOOK)


def test_a_loose_step_is_rewritten_in_exact_form(project, backend, notes):
    project.scenario(
        parameters={"title": "Milk"},
        actions=["open /all", "write a new note with the title and save it"],
        go="open /all",
        checks=["the list shows {title}"],
    )
    project.run().expect(PASS)
    playbook = project.read(PLAYBOOK)
    assert playbook.startswith("# flow\n\n1. Action: open /all\n")
    assert 'click "New note" → type {title} into "Subject" → click "Save"' in playbook


TWO_FORMS = """
<form method=post action=/in><h2>Welcome back</h2>
  <label>Email <input name=a></label><label>Password <input name=b type=password></label>
  <button>Sign in</button></form>
<form method=post action=/up><h2>New here?</h2>
  <label>Email <input name=c></label><label>Postcode <input name=d></label>
  <label>Password <input name=e type=password></label>
  <label>Once more <input name=f type=password></label>
  <label>Badge <input name=g></label><button>Create account</button></form>"""


def test_fill_in_the_form_goes_by_name_and_topic(project, backend):
    backend.get("/", TWO_FORMS)
    backend.post("/up", "<h1>Thanks</h1>")
    project.scenario(
        parameters={"mail": "a@example.test", "zip": "1234", "password": "{env.SECRET}"},
        actions=['fill in the form → click "Create account"'],
        checks=['the page shows "New here?"'],
    )
    result = project.run(env={"SECRET": "s3cret-word"}).expect(PASS)
    sent = {"c": "a@example.test", "d": "1234", "e": "s3cret-word", "f": "s3cret-word", "g": ""}
    assert backend.received("POST", "/up")[0].form() == sent
    assert "s3cret-word" not in result.output


def topics(project):
    controls = project.roadbook("inspect", "/", "--json").expect(PASS).json()["controls"]
    return {c["attributes"].get("name"): (c["topic"], c.get("purpose")) for c in controls}


def test_inspect_shows_topics_and_takes_the_users_own(project, backend):
    backend.get("/", TWO_FORMS)
    project.write("atoms/field-topics.txt", b"\xef\xbb\xbf# ours\r\nBadge = nickname\r\n")
    found = topics(project)
    assert (found["a"], found["c"]) == (("email", "sign-in"), ("email", "sign-up"))
    assert [found[name][0] for name in ("b", "d", "e", "g", None)] == [
        "current-password",
        "postal-code",
        "new-password",
        "nickname",
        None,
    ]
    project.write("atoms/field-topics.txt", "Badge = nicknme\n")
    project.roadbook("inspect", "/").expect(BLOCK, "field-topics.txt:1", '"nickname"')


def test_chinese_and_japanese_labels_have_topics(project, backend):
    labels = {
        "您的手机号": "tel",
        "收货地址": "street-address",
        "邮政编码": "postal-code",
        "银行卡号": "cc-number",
        "订单备注": None,
        "携帯電話番号": "tel",
        "都道府県": "address-level1",
        "Eメールアドレス": "email",
        "クレジットカード番号": "cc-number",
    }
    fields = (f"<p><label>{label} <input name=f{n}></label>" for n, label in enumerate(labels))
    backend.get("/", f"<form>{''.join(fields)}</form>")
    assert [topic for topic, _ in topics(project).values()] == list(labels.values())


def test_the_demo_is_explored_from_its_goals(project):
    project.config_from(CHECKOUT / "roadbook.yaml")
    project.copy(CHECKOUT / "demo-app", "demo-app")
    project.copy(CHECKOUT / "scenarios", "scenarios")
    playbooks = list(project.root.rglob("playbook.md"))
    for playbook in playbooks:
        playbook.unlink()
    project.run().expect(PASS)
    assert playbooks and all(playbook.exists() for playbook in playbooks)
