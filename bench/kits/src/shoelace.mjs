// Shoelace has no table or list, so those are plain HTML. A select stands in for the autocomplete.
import "@shoelace-style/shoelace/dist/shoelace.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import "./plain.css";
import { mountQuill } from "./quill.mjs";
import { page, store, toNumber, words } from "./store.mjs";
import { once, start } from "./with-lit.mjs";

const frame = (content) =>
  html` <header class="top">
      <b>${words.app}</b>${page.menu.map(({ label, href }) => html`<a href=${href}>${label}</a>`)}
    </header>
    <main class="content">
      <h1>${page.title}</h1>
      ${content}
    </main>
    <sl-dialog
      label=${words.question}
      ?open=${store.asking}
      @sl-request-close=${() => store.cancel()}
    >
      ${store.asking} ${words.warning}
      <sl-button slot="footer" @click=${() => store.cancel()}>${words.cancel}</sl-button>
      <sl-button slot="footer" variant="danger" @click=${() => store.confirm()}
        >${words.confirm}</sl-button
      >
    </sl-dialog>
    <div class="sl-toast-stack">
      <sl-alert variant="success" closable ?open=${store.toast}>${store.toast}</sl-alert>
    </div>`;

const card = (title, body) =>
  html`<sl-card><strong slot="header">${title}</strong>${body}</sl-card>`;
const emptyState = (shown, text) => (shown.length ? nothing : html`<p class="quiet">${text}</p>`);
const tag = (text) => html`<sl-tag size="small">${text}</sl-tag>`;

const stats = ({ items }) =>
  html`<div class="across">
    ${items.map(
      ({ label, whole, fraction }) =>
        html`<sl-card>
          <div class="quiet">${label}</div>
          <sl-format-number
            class="big"
            value=${whole.replace(",", "") + fraction}
            minimum-fraction-digits=${fraction ? 2 : 0}
          ></sl-format-number>
        </sl-card>`,
    )}
  </div>`;

const details = ({ title, items }) =>
  html`<sl-details summary=${title} open
    ><div class="across">
      ${items.map(
        ({ label, value }) =>
          html`<div>
            <small class="quiet">${label}</small>
            <div>${value}</div>
          </div>`,
      )}
    </div></sl-details
  >`;

const covered = ({ title, text, cover }) =>
  card(
    title,
    html`<div class="veiled">
      ${text}
      <div class="veil">${cover}</div>
    </div>`,
  );

const rowMenu = (row, actions) =>
  html`<sl-dropdown hoist>
    <sl-button slot="trigger" size="small" caret>${words.more}</sl-button>
    <sl-menu @sl-select=${({ detail }) => store.act(actions[detail.item.value], row)}>
      ${actions.map(
        ({ label }, index) => html`<sl-menu-item value=${index}>${label}</sl-menu-item>`,
      )}
    </sl-menu>
  </sl-dropdown>`;

const sortButton = () =>
  html`<sl-icon-button
    library="system"
    name="caret"
    label="Sort"
    @click=${() => store.flip()}
  ></sl-icon-button>`;

const table = ({ columns, rows, actions, empty }) =>
  html`<table>
      <thead>
        <tr>
          ${columns.map(
            ({ label, sortable, count }) =>
              html`<th>
                ${label} ${sortable ? sortButton() : nothing}
                ${count ? html`<sl-badge pill>${count}</sl-badge>` : nothing}
              </th>`,
          )}
          <th>${words.actions}</th>
        </tr>
      </thead>
      <tbody>
        ${store.sorted(rows).map(
          (row) =>
            html`<tr>
              ${columns.map(
                ({ key }) => html`<td>${key === "status" ? tag(row[key]) : row[key]}</td>`,
              )}
              <td>${rowMenu(row, actions)}</td>
            </tr>`,
        )}
      </tbody>
    </table>
    ${emptyState(rows, empty)}`;

const tabs = (block) =>
  html`<sl-tab-group>
    ${block.tabs.map(({ label }) => html`<sl-tab slot="nav" panel=${label}>${label}</sl-tab>`)}
    ${block.tabs.map(
      (tab) => html`<sl-tab-panel name=${tab.label}>${table(tab.table)}</sl-tab-panel>`,
    )}
  </sl-tab-group>`;

const list = ({ title, items, empty }) =>
  card(
    title,
    html` ${items.map(
      ({ name, detail, status }) =>
        html`<div class="line">
          <sl-avatar initials=${name[0]} style="--size: 2rem"></sl-avatar>
          <span>${name}</span><span class="quiet grow">${detail}</span>${tag(status)}
        </div>`,
    )}${emptyState(items, empty)}`,
  );

const cards = ({ title, items, action, empty }) =>
  html`<section>
    <h3>${title}</h3>
    <div class="across">
      ${items.map(
        (item) =>
          html`<sl-card>
            <strong>${item.name}</strong><br />${item.detail}<br />${tag(item.status)}
            <div slot="footer">
              <sl-button variant="primary" pill @click=${() => store.follow(item)}
                >${action}</sl-button
              >
            </div>
          </sl-card>`,
      )}
    </div>
    ${emptyState(items, empty)}
  </section>`;

const grid = ({ title, columns, rows, empty }) =>
  card(
    title,
    html`<div class="ledger">
        ${columns.map(({ label }) => html`<strong>${label}</strong>`)}
        ${rows.map((row) => columns.map(({ key }) => html`<div>${row[key]}</div>`))}
      </div>
      ${emptyState(rows, empty)}`,
  );

function field(spec) {
  const { kind, name, label, value, options, prompt = "" } = spec;
  const keep = (read) => (event) => store.set(name, read(event.target));
  const text = keep((input) => input.value);
  const tick = keep((box) => box.checked);
  switch (kind) {
    case "text":
    case "date":
      return html`<sl-input
        type=${kind}
        label=${label}
        value=${value}
        placeholder=${prompt}
        ?disabled=${spec.disabled}
        @sl-input=${text}
      ></sl-input>`;
    case "textarea":
      return html`<sl-textarea label=${label} value=${value} @sl-input=${text}></sl-textarea>`;
    case "number":
      return html`<sl-input
        type="number"
        label=${label}
        step=${spec.step}
        value=${value}
        @sl-input=${keep((input) => toNumber(input.value))}
      ></sl-input>`;
    case "select":
    case "multi":
    case "autocomplete": {
      // An option's value may hold no space, so it is the option's index.
      const indexes = [value]
        .flat()
        .filter(Boolean)
        .map((option) => options.indexOf(option));
      const read = (select) =>
        select.multiple
          ? select.value.map((index) => options[index])
          : (options[select.value] ?? "");
      return html`<sl-select
        label=${label}
        placeholder=${prompt}
        value=${indexes.join(" ")}
        ?multiple=${kind === "multi"}
        ?clearable=${kind !== "select"}
        @sl-change=${keep(read)}
      >
        ${options.map((option, index) => html`<sl-option value=${index}>${option}</sl-option>`)}
      </sl-select>`;
    }
    case "radio":
      return html`<sl-radio-group label=${label} name=${name} value=${value} @sl-change=${text}>
        ${options.map((option) => html`<sl-radio value=${option}>${option}</sl-radio>`)}
      </sl-radio-group>`;
    case "switch":
      return html`<sl-switch ?checked=${value} @sl-change=${tick}>${label}</sl-switch>`;
    case "checkbox":
      return html`<sl-checkbox ?checked=${value} @sl-change=${tick}
        >${label}${spec.link && html`<a href="/terms">${spec.link}</a>`}</sl-checkbox
      >`;
    case "legend":
      return html`<fieldset class="box">
        <legend>${label}</legend>
        <sl-input value=${value} @sl-input=${text}></sl-input>
      </fieldset>`;
    case "upload":
      return html`<label
        >${label} <input type="file" @change=${keep((input) => input.files[0].name)}
      /></label>`;
    case "rich":
      return html`<div>
        <div>${label}</div>
        <div ${ref(once((host) => mountQuill(host, spec, (next) => store.set(name, next))))}></div>
      </div>`;
  }
}

const form = ({ fields }) =>
  html`<form class="fields" @submit=${(event) => store.save(event)}>
    ${fields.map(field)}
    <div><sl-button type="submit" variant="primary">${words.save}</sl-button></div>
  </form>`;

start(frame, { stats, details, covered, tabs, list, cards, grid, form });
