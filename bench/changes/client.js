// The script of every generated page: it sends a control's deed by the app's transport.

/* exported press, unfold */

/** @typedef {{deed: string, record: string, actionId: string, values: Record<string, string>}} Order */

const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");

/**
 * @param {string} path
 * @param {unknown} body
 * @param {Record<string, string>} [headers]
 */
function postJson(path, body, headers) {
  const init = { method: "POST", body: JSON.stringify(body) };
  fetch(path, { ...init, headers: { "Content-Type": "application/json", ...headers } });
}

const RELAY = "onmessage = ({data: [url, body]}) => fetch(url, {method: 'POST', body})";
const worker =
  settings.transport === "worker" ? new Worker(URL.createObjectURL(new Blob([RELAY]))) : null;

/** @type {Record<string, (order: Order) => void>} */
const transports = {
  form({ deed, record, values }) {
    const form = Object.assign(document.createElement("form"), { method: "post", hidden: true });
    form.action = `/form/${settings.noun}/${record}`;
    for (const [name, value] of Object.entries({ ...values, op: deed, csrf: crypto.randomUUID() }))
      form.append(Object.assign(document.createElement("input"), { name, value }));
    document.body.appendChild(form).submit();
  },
  json: ({ deed, record, values }) => postJson(`/json/${settings.noun}/${record}/${deed}`, values),
  multipart({ deed, record, values }) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...values, intent: deed, id: record }))
      body.append(name, value);
    fetch("/multipart", { method: "POST", body });
  },
  graphql({ deed, record, values }) {
    const query = `mutation ($id: ID!, $input: Input) { ${deed}(id: $id, input: $input) { id } }`;
    postJson("/graphql", { query, variables: { id: record, input: values } });
  },
  worker({ deed, record, values }) {
    const url = `${location.origin}/json/${settings.noun}/${record}/${deed}`;
    worker?.postMessage([url, JSON.stringify(values)]);
  },
  action: ({ actionId, record, values }) =>
    postJson("/action", [record, values], { "Next-Action": actionId }),
};

/**
 * @param {Event} event
 * @param {string} deed
 * @param {string} record
 * @param {string} actionId
 * @param {string} asks "page", "native" or ""
 * @param {string} question
 */
function press(event, deed, record, actionId, asks, question) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement | null} */ (document.getElementById("main"));
  if (form && !form.reportValidity()) return;
  const values = /** @type {Order["values"]} */ (
    Object.fromEntries(new FormData(form ?? undefined))
  );
  const send = () => transports[settings.transport]({ deed, record, actionId, values });
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
  if (asks === "page") {
    dialog.children[0].textContent = question;
    dialog.onclose = () => dialog.returnValue === "yes" && send();
    dialog.showModal();
  } else if (!asks || confirm(question)) send();
}

/** @param {Element} opener */
function unfold(opener) {
  opener.nextElementSibling?.toggleAttribute("hidden");
}

if (settings.reports) {
  postJson("/graphql", { query: "query { viewer { name } }" });
  addEventListener("click", () => navigator.sendBeacon("/metrics", `click ${Date.now()}`));
}
