"""`roadbook inspect` in mid-flow."""

from support.project import BLOCK, PASS

STOCK = """<style>tr button { visibility: hidden } tr:hover button { visibility: visible }</style>
    <h1>Stock</h1><button onclick="stock.hidden = false">Show</button><button onclick="fetch('/order', {method: 'POST'})">Order</button>
    <table id=stock hidden><thead><tr><th>Name<th>Note<th>Left<th>Do<tbody>
    <tr><th>Green tea<td><td>12<td><button onclick="this.closest('tr').remove()">Drop</button>
    <tr><th>Milk<td>Keep cold<td>3<td><button>Drop</button></table>"""
DROP = 'the button "Drop" in the row with "Green tea"'


def test_it_shows_the_page_after_a_step_or_where_the_flow_stopped(project, backend):
    backend.get("/", STOCK)
    backend.post("/order", {})
    project.config(timeout="1s")
    project.scenario(actions=['click "Show"', f'click {DROP} → click "Order"', 'wait until the page shows "Never"'])
    before = project.tracked()
    shown = project.roadbook("inspect", "--after", "flow:1")
    shown.expect(PASS, "columns: Name | Note | Left | Do\n", "- Green tea |  | 12 |", f"{DROP}  on hover", 'row with "Milk"  on hover')
    assert not backend.received("POST")
    stopped = project.roadbook("inspect", "--after", "flow", "--json").expect(BLOCK, "the flow stopped on that page")
    assert stopped.json()["lists"][0]["cells"] == [["Milk", "Keep cold", "3", ""]]
    assert "step 3" in stopped.json()["stopped"]
    assert "playbook.md:7" in stopped.json()["stopped"]
    assert project.tracked() == before
    project.roadbook("inspect", "--after", "flow:4").expect(BLOCK, "no step 4")
    project.roadbook("inspect", "--after", "flaw").expect(BLOCK, "flow")
    project.roadbook("inspect").expect(BLOCK, "usage")
