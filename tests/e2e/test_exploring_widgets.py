"""Goals on one scripted page: tabs, a dialog, row menus, a prompt and a cart."""

import pytest
from support.project import BLOCK, PASS

PAGE = """
<title>Back office</title>
<div role=tablist><button role=tab onclick="show(0)">Overview</button>
  <button role=tab onclick="show(1)">Customers</button>
  <button role=tab onclick="show(2)">Shop</button>
  <button role=tab onclick="show(3)">Settings</button></div>
<section><h2>Overview</h2><dl><dt>Balance</dt><dd>120</dd></dl><p id=log></p></section>
<section hidden><h2>Customers</h2><button onclick="box.showModal()">+ Add customer</button>
  <table><tr><th>Name<th>Actions</tr><tbody id=rows></tbody></table></section>
<section hidden><h2>Shop</h2><ul id=goods></ul></section>
<section hidden><h2>Settings</h2><label>Display name <input id=shown value=Sam></label>
  <label><input type=checkbox id=dark> Dark mode</label>
  <button onclick="save(`settings ${shown.value} ${dark.checked}`)">Save changes</button></section>
<dialog id=box><h2>New customer</h2><label>Full name <input id=who></label>
  <label>E-mail <input id=mail></label><label>Mobile <input id=tel></label>
  <label>Plan <select id=plan><option>Free<option>Premium</select></label>
  <button onclick="box.close()">Cancel</button>
  <button onclick="save(`new ${who.value} ${mail.value} ${tel.value} ${plan.value}`); box.close()">
    Create</button></dialog>
<dialog id=ask><p>This cannot be undone.</p><button onclick="ask.close()">Keep</button>
  <button onclick="save(`deleted ${doomed}`); ask.close()">Delete</button></dialog>
<script>
  let doomed;
  const show = (n) => document.querySelectorAll("section").forEach((s, i) => (s.hidden = i != n));
  const save = (text) => (localStorage.log = (localStorage.log ?? "") + `[${text}]`);
  log.textContent = localStorage.log;
  for (const name of ["Ada Byron", "Ada", "Grace"])
    rows.innerHTML += `<tr><td>${name}<td>
      <button aria-haspopup=menu aria-label=More onclick="nextElementSibling.hidden = false">⋯</button>
      <div role=menu hidden>
        <button onclick="save('renamed ${name} ' + prompt('Name'))">Rename</button>
        <button onclick="save('archived ${name}')">Archive</button>
        <button onclick="doomed = '${name}'; ask.showModal()">Delete</button></div>`;
  for (const name of ["Red mug", "Blue mug"])
    goods.innerHTML += `<li><b>${name}</b> <button onclick="save('cart ${name}')">Add to cart</button>`;
</script>"""
CUSTOMER = {"name": "Lin", "email": "lin@example.test", "phone": "555"}


@pytest.mark.parametrize(
    ("goal", "parameters", "writes"),
    [
        ("Add a customer on the premium plan.", CUSTOMER, "[new Lin lin@example.test 555 Premium]"),
        ("新建一个客户。", CUSTOMER, "[new Lin lin@example.test 555 Free]"),
        ("Remove the customer Ada.", {}, "[deleted Ada]"),
        ("Archive the given customer.", {"customer": "Grace"}, "[archived Grace]"),
        ('Rename the customer "Grace" to {name}.', {"name": "Lin"}, "[renamed Grace Lin]"),
        ("Add the blue mug to the cart.", {}, "[cart Blue mug]"),
        ("Change the display name.", {"display_name": "Lin"}, "[settings Lin false]"),
        ("In the settings, turn on dark mode.", {}, "[settings Sam true]"),
    ],
)
def test_only_what_the_goal_asks_for_is_written(project, goal, parameters, writes):
    project.page(PAGE + "<script>log.textContent = `Writes: ${log.textContent}.`</script>")
    project.config(timeout="2s")
    project.scenario(goal=goal, parameters=parameters, checks=[f'the page shows "Writes: {writes}."'])
    project.run().expect(PASS)
    assert "looking" not in project.run().expect(PASS).output


def explore(project, backend, goal, verdict=PASS):
    backend.post("/did", {})
    project.config(timeout="2s")
    project.scenario(goal=goal, checks=['the page shows "Office"'])
    project.run().expect(verdict)
    return [request.body.decode() for request in backend.received("POST")]


def button(label, deed):
    return f"<button onclick=\"fetch('/did', {{method: 'POST', body: '{deed}'}})\">{label}</button>"


def test_a_row_that_only_refers_to_the_subject_is_left_alone(project, backend):
    head = "<nav>Office <a href=/customers>Customers</a></nav>"
    invoices = f"<tr><th>Invoice<th>Owner<th><tr><td>INV-1<td>Bob<td>{button('Delete', 'invoice')}"
    customers = f"<tr><th>Name<th>City<th><tr><td>Bob<td>Oslo<td>{button('Delete', 'customer')}"
    backend.get("/", f"{head}<h1>Invoices</h1><table>{invoices}</table>")
    backend.get("/customers", f"{head}<h1>Customers</h1><table>{customers}</table>")
    assert explore(project, backend, 'Delete the customer "Bob".') == ["customer"]


def test_cancelling_is_confirmed_and_not_cancelled(project, backend):
    backend.get(
        "/",
        f"""<p>Office</p><h1>Order 17</h1><button onclick="ask.showModal()">Cancel order</button>
        <dialog id=ask><p>Cancel this order?</p>{button("Cancel", "kept")}
        {button("Yes, cancel order", "cancelled")}</dialog>""",
    )
    assert explore(project, backend, "Cancel the order.") == ["cancelled"]


@pytest.mark.parametrize(
    ("goal", "writes"),
    [
        ('Remove "Bob" from "Admins".', ["remove"]),
        ('Remove "Bob" from "Guests".', []),
        ('Remove "Bob" and "Cy".', []),
        ('Export "Bob" as CSV.', []),
        ('Move "Bob" to "Archive".', ["archive"]),
        ('Move "Bob" to the attic.', []),
    ],
)
def test_no_part_of_a_goal_is_dropped(project, backend, goal, writes):
    deeds = {"Remove": "remove", "Export as PDF": "pdf", "Move to trash": "trash", "Move to archive": "archive"}
    row = "".join(button(*each) for each in deeds.items())
    backend.get("/", f"<p>Office<h2>Admins</h2><table><tr><td>Bob<td>{row}</table><h2>Guests</h2><p>Nobody")
    assert explore(project, backend, goal, PASS if writes else BLOCK) == writes
