"""Checks on a downloaded file."""

import json

import pytest
from support.backend import Response
from support.project import PASS
from support.steps import run_steps

FILE = "the downloaded file"
SECRET = "s3cret-T0ken"


def attachment(name, body):
    return Response(body, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@pytest.mark.sanitize
def test_text_csv_and_json_are_read_and_other_formats_are_named(project, backend):
    csv = f'\ufeffname,note\r\nAda,"two\r\nlines, ""quoted"""\r\n张三,{SECRET}\r\n'.encode()
    backend.get("/", "<h1>Users</h1><a href=/users>Export</a>")
    backend.get("/users", attachment("users.csv", csv))
    backend.get("/json", attachment("a.json", json.dumps({"total": 3, "users": [{"name": "Zoë"}, {}, {}]}).encode()))
    backend.get("/text", attachment("../../escaped.txt", "Dear Ada,\nunpaid".encode("utf-16")))
    backend.get("/ragged", attachment("a.csv", b"Report\nname,role\nAda,Admin\n"))
    backend.get("/pdf", attachment("a.pdf", b"%PDF-1.7 Ada"))
    backend.get("/huge", attachment("huge.txt", b"a" * (16 * 2**20 + 1)))
    project.env["TOKEN"] = SECRET
    project.config(timeout="2s")
    steps = {
        'open /, then click "Export"': {
            f'{FILE} is named "users.csv" and has 2 rows': "pass",
            f'{FILE} is named "users.txt"': "fail",
            f"{FILE} has 3 rows": "fail",
            f'the page shows "Users" and {FILE} contains "Ada"': "pass",
            f'{FILE} contains "lines, \\"quoted\\""': "pass",
            f"{FILE} contains {{token}}": "pass",
            f'{FILE} contains "Ad"': "fail",
            "下载的文件不包含「张三」": "fail",
            "下载的文件不包含「李四」": "pass",
            "下载的文件名以「.csv」结尾": "pass",
        },
        "open /": {f'{FILE} contains "Ada"': "blocked: no file was downloaded"},
        "open /json": {f"{FILE} has 3 rows": "pass", f'{FILE} does not contain "Zoë"': "fail", 'the page shows "Users"': "blocked: a download"},
        "open /text": {f'{FILE} contains "Dear Ada"': "pass", f'{FILE} contains "paid"': "fail", f"{FILE} has 2 rows": "blocked: only CSV and JSON"},
        "open /ragged": {f"{FILE} has 2 rows": "blocked: number of cells"},
        "open /pdf": {f'{FILE} does not contain "Bob"': "blocked: a PDF", f'{FILE} is named "a.pdf"': "pass"},
        "open /huge": {f'{FILE} contains "a"': "blocked: 16 MiB"},
    }
    result = run_steps(project, steps, parameters={"token": "{env.TOKEN}"})
    assert "张三,{env.TOKEN}" in result.files("page-1.txt")[0].read_text()
    assert not [file for file in result.files("*") if SECRET.encode() in file.read_bytes()]
    assert not list(project.root.parent.rglob("escaped.txt"))


def test_a_json_case_checks_the_last_file_that_its_flow_downloaded(project, backend):
    backend.get("/", "<h1>Users</h1><a href=/old>Old</a><form method=post><button>Export</button></form>")
    backend.get("/old", attachment("old.csv", b"name\nBob\n"))
    backend.post("/", attachment("new.csv", b"name\nAda\n"))
    expected = "The downloaded file contains 'Ada'. The page shows 'Users'."
    steps = [{"stepDescription": "Click 'Old'"}, {"stepDescription": "Click 'Export'", "expectedResults": expected}]
    project.write("case.json", json.dumps({"name": "Export", "testSteps": steps}))
    project.run("case.json").expect(PASS, "stay on the page")


def test_a_run_downloads_twenty_files_at_most(project, backend):
    backend.get("/a", attachment("a.txt", b"Ada"))
    named = f'{FILE} is named "a.txt"'
    run_steps(project, {f"open /a?{number}": {named: "pass" if number < 20 else "blocked: 20 files"} for number in range(21)})
