// AG Grid draws the tables and the list. It has no other components, so the rest is plain HTML.
import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import "./plain.css";
import { mountProseMirror } from "./prosemirror.mjs";
import { page, store, toNumber, words } from "./store.mjs";
import { once, start } from "./with-lit.mjs";

ModuleRegistry.registerModules([AllCommunityModule]);

const question = () =>
  html`<dialog ${ref(once((dialog) => dialog.showModal()))} @close=${() => store.cancel()}>
    <h3>${words.question}</h3>
    <p>${store.asking} ${words.warning}</p>
    <button @click=${() => store.cancel()}>${words.cancel}</button>
    <button @click=${() => store.confirm()}>${words.confirm}</button>
  </dialog>`;

const frame = (content) =>
  html` <div class="top">
      <b>${words.app}</b>${page.menu.map(({ label, href }) => html`<a href=${href}>${label}</a>`)}
    </div>
    <div class="content">
      <h1>${page.title}</h1>
      ${content}
    </div>
    ${store.asking ? question() : nothing}
    ${store.toast ? html`<div class="corner">${store.toast}</div>` : nothing}`;

const section = (title, body) =>
  html`<div>
    <h3>${title}</h3>
    ${body}
  </div>`;

function agGrid(options) {
  const mount = (host) => createGrid(host, { defaultColDef: { flex: 1 }, ...options });
  return html`<div style="height: 340px" ${ref(once(mount))}></div>`;
}

const stats = ({ items }) =>
  html`<div class="across">
    ${items.map(
      ({ label, whole, fraction }) =>
        html`<div class="box">
          <div class="big"><span>${whole}</span><span class="quiet">${fraction}</span></div>
          <div class="quiet">${label}</div>
        </div>`,
    )}
  </div>`;

const details = ({ title, items }) =>
  section(
    title,
    html`<div class="beside box">
      ${items.map(
        ({ label, value }) => html`<span class="quiet">${label}</span><span>${value}</span>`,
      )}
    </div>`,
  );

const covered = ({ title, text, cover }) =>
  section(
    title,
    html`<div class="veiled">
      ${text}
      <div class="veil">${cover}</div>
    </div>`,
  );

function rowMenu(row, actions) {
  const host = document.createElement("div");
  const open = ({ target }) => {
    const { left, bottom } = target.getBoundingClientRect();
    Object.assign(host.querySelector("[popover]").style, { left: `${left}px`, top: `${bottom}px` });
  };
  const item = (action) =>
    html`<button popovertarget=${row.id} @click=${() => store.act(action, row)}>
      ${action.label}
    </button>`;
  render(
    html`<button popovertarget=${row.id} @click=${open}>${words.more}</button>
      <div popover id=${row.id}>${actions.map(item)}</div>`,
    host,
  );
  return host;
}

function table({ columns, rows, actions }) {
  const shown = columns.map(({ key, label, sortable, count }) => ({
    field: key,
    headerName: count ? `${label} (${count})` : label,
    filter: true,
    ...(sortable && { pinned: "left", sort: "asc", flex: 0 }),
  }));
  const menu = {
    headerName: words.actions,
    pinned: "right",
    flex: 0,
    cellRenderer: ({ data }) => rowMenu(data, actions),
  };
  return agGrid({
    rowData: rows,
    columnDefs: [...shown, menu],
    pagination: true,
    rowSelection: { mode: "multiRow" },
    selectionColumnDef: { pinned: "left" },
  });
}

const tabs = (block) =>
  html` <div role="tablist">
      ${block.tabs.map(
        ({ label }, tab) =>
          html`<button
            role="tab"
            aria-selected=${tab === store.tab}
            class=${tab === store.tab ? "pill" : "quiet"}
            @click=${() => store.update({ tab })}
          >
            ${label}
          </button>`,
      )}
    </div>
    ${keyed(store.tab, table(block.tabs[store.tab].table))}`;

const list = ({ title, items }) =>
  section(
    title,
    agGrid({
      rowData: items,
      headerHeight: 0,
      columnDefs: ["name", "detail", "status"].map((key) => ({ field: key })),
    }),
  );

const cards = ({ title, items, action, empty }) =>
  section(
    title,
    html`<div class="across">
      ${items.map(
        (item) =>
          html`<div class="box">
            <b>${item.name}</b>
            <p>${item.detail}</p>
            <span class="pill">${item.status}</span>
            <button @click=${() => store.follow(item)}>${action}</button>
          </div>`,
      )}
      ${items.length ? nothing : html`<p class="quiet">${empty}</p>`}
    </div>`,
  );

const grid = ({ title, columns, rows }) =>
  section(
    title,
    agGrid({
      rowData: rows,
      columnDefs: columns.map(({ key, label }) => ({ field: key, headerName: label })),
    }),
  );

function field(spec) {
  const { kind, name, label, value, options, prompt = nothing } = spec;
  const keep = (read) => (event) => store.set(name, read(event.target));
  const text = keep((input) => input.value);
  const beside = (control) => html`<div class="beside"><span>${label}</span>${control}</div>`;
  const choices = options?.map(
    (option) => html`<option ?selected=${[value].flat().includes(option)}>${option}</option>`,
  );
  switch (kind) {
    case "text":
    case "date":
      return beside(
        html`<input
          type=${kind}
          value=${value}
          placeholder=${prompt}
          ?disabled=${spec.disabled}
          @input=${text}
        />`,
      );
    case "textarea":
      return beside(html`<textarea .value=${value} @input=${text}></textarea>`);
    case "number":
      return beside(
        html`<input
          type="number"
          step=${spec.step}
          value=${value}
          @input=${keep((input) => toNumber(input.value))}
        />`,
      );
    case "select":
      return beside(
        html`<select @change=${text}>
          <option value="">${prompt}</option>
          ${choices}
        </select>`,
      );
    case "multi":
      return beside(
        html`<select
          multiple
          @change=${keep((select) => [...select.selectedOptions].map((option) => option.value))}
        >
          ${choices}
        </select>`,
      );
    case "autocomplete":
      return beside(
        html`<input list=${name} value=${value} placeholder=${prompt} @input=${text} /><datalist
            id=${name}
          >
            ${choices}
          </datalist>`,
      );
    case "radio":
      return beside(
        html`<div>
          ${options.map(
            (option) =>
              html`<label
                ><input
                  type="radio"
                  name=${name}
                  value=${option}
                  ?checked=${option === value}
                  @change=${text}
                />${option}</label
              >`,
          )}
        </div>`,
      );
    case "switch":
    case "checkbox":
      return html`<label
        ><input
          type="checkbox"
          ?checked=${value}
          @change=${keep((box) => box.checked)}
        />${label}${spec.link && html`<a href="/terms">${spec.link}</a>`}</label
      >`;
    case "legend":
      return html`<fieldset>
        <legend>${label}</legend>
        <input value=${value} @input=${text} />
      </fieldset>`;
    case "upload":
      return beside(html`<input type="file" @change=${keep((input) => input.files[0].name)} />`);
    case "rich":
      return beside(
        html`<div
          ${ref(once((host) => mountProseMirror(host, spec, (next) => store.set(name, next))))}
        ></div>`,
      );
  }
}

const form = ({ fields }) =>
  html`<form class="fields" @submit=${(event) => store.save(event)}>
    ${fields.map(field)}
    <div><button>${words.save}</button></div>
  </form>`;

start(frame, { stats, details, covered, tabs, list, cards, grid, form });
