import { Modal } from "bootstrap";
import "bootstrap/dist/css/bootstrap.css";
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { mountQuill } from "./quill.mjs";
import { page, store, toNumber, words } from "./store.mjs";
import { once, start } from "./with-lit.mjs";

/** @param {HTMLElement} [element] */
function showIfAsking(element) {
  if (element) queueMicrotask(() => store.asking && Modal.getOrCreateInstance(element).show());
}

const frame = (content) =>
  html` <nav class="navbar navbar-expand bg-body-tertiary">
      <div class="container">
        <span class="navbar-brand">${words.app}</span>
        <ul class="navbar-nav me-auto">
          ${page.menu.map(
            ({ label, href }) =>
              html`<li class="nav-item"><a class="nav-link" href=${href}>${label}</a></li>`,
          )}
        </ul>
      </div>
    </nav>
    <main class="container py-3 vstack gap-3">
      <h1 class="h3">${page.title}</h1>
      ${content}
    </main>
    <div
      class="modal fade"
      tabindex="-1"
      aria-labelledby="question"
      ${ref((element) => showIfAsking(element))}
      @hidden.bs.modal=${() => store.cancel()}
    >
      <div class="modal-dialog">
        <div class="modal-content">
          <div class="modal-header">
            <h2 class="modal-title fs-5" id="question">${words.question}</h2>
            <button
              type="button"
              class="btn-close"
              data-bs-dismiss="modal"
              aria-label="Close"
            ></button>
          </div>
          <div class="modal-body">${store.asking} ${words.warning}</div>
          <div class="modal-footer">
            <button type="button" class="btn btn-secondary" data-bs-dismiss="modal">
              ${words.cancel}
            </button>
            <button
              type="button"
              class="btn btn-danger"
              data-bs-dismiss="modal"
              @click=${() => store.confirm()}
            >
              ${words.confirm}
            </button>
          </div>
        </div>
      </div>
    </div>
    <div class="toast-container position-fixed bottom-0 end-0 p-3">
      <div class="toast ${store.toast ? "show" : ""}" role="alert">
        <div class="toast-body">${store.toast}</div>
      </div>
    </div>`;

const card = (title, body) =>
  html`<div class="card">
    <div class="card-header">${title}</div>
    ${body}
  </div>`;
const emptyState = (shown, text) =>
  shown.length ? nothing : html`<p class="text-center text-body-secondary my-4">${text}</p>`;
const badge = (text) => html`<span class="badge text-bg-secondary">${text}</span>`;

const stats = ({ items }) =>
  html`<div class="row">
    ${items.map(
      ({ label, whole, fraction }) =>
        html`<div class="col">
          <div class="card text-center">
            <div class="card-body">
              <div class="fs-2 fw-bold">
                <span>${whole}</span><small class="fs-6">${fraction}</small>
              </div>
              <div class="text-body-secondary">${label}</div>
            </div>
          </div>
        </div>`,
    )}
  </div>`;

const details = ({ title, items }) =>
  card(
    title,
    html`<dl class="row card-body mb-0">
      ${items.map(
        ({ label, value }) =>
          html`<dt class="col-3">${label}</dt>
            <dd class="col-9">${value}</dd>`,
      )}
    </dl>`,
  );

const covered = ({ title, text, cover }) =>
  card(
    title,
    html`<div class="card-body position-relative">
      ${text}
      <div class="position-absolute top-0 start-0 w-100 h-100 p-3 bg-light">${cover}</div>
    </div>`,
  );

const rowMenu = (row, actions) =>
  html`<div class="dropdown">
    <button
      class="btn btn-sm btn-light dropdown-toggle"
      data-bs-toggle="dropdown"
      aria-expanded="false"
    >
      ${words.more}
    </button>
    <ul class="dropdown-menu">
      ${actions.map(
        (action) =>
          html`<li>
            <button class="dropdown-item" @click=${() => store.act(action, row)}>
              ${action.label}
            </button>
          </li>`,
      )}
    </ul>
  </div>`;

const sortButton = () =>
  html`<button class="btn btn-sm btn-link" aria-label="Sort" @click=${() => store.flip()}>
    ${store.descending ? "▼" : "▲"}
  </button>`;

const table = ({ columns, rows, actions, empty }) =>
  html`<table class="table table-striped align-middle">
    <thead>
      <tr>
        ${columns.map(
          ({ label, sortable, count }) =>
            html`<th scope="col">
              ${label} ${sortable ? sortButton() : nothing} ${count ? badge(count) : nothing}
            </th>`,
        )}
        <th scope="col">${words.actions}</th>
      </tr>
    </thead>
    <tbody>
      ${store.sorted(rows).map(
        (row) =>
          html`<tr>
            ${columns.map(
              ({ key }) => html`<td>${key === "status" ? badge(row[key]) : row[key]}</td>`,
            )}
            <td>${rowMenu(row, actions)}</td>
          </tr>`,
      )}
      ${rows.length
        ? nothing
        : html`<tr>
            <td colspan="6" class="text-center">${empty}</td>
          </tr>`}
    </tbody>
  </table>`;

const tabs = (block) =>
  html` <ul class="nav nav-tabs" role="tablist">
      ${block.tabs.map(
        ({ label }, index) =>
          html`<li class="nav-item" role="presentation">
            <button
              class="nav-link ${index ? "" : "active"}"
              role="tab"
              data-bs-toggle="tab"
              data-bs-target="#pane-${index}"
              aria-selected=${!index}
            >
              ${label}
            </button>
          </li>`,
      )}
    </ul>
    <div class="tab-content">
      ${block.tabs.map(
        (tab, index) =>
          html`<div
            class="tab-pane fade ${index ? "" : "show active"}"
            id="pane-${index}"
            role="tabpanel"
          >
            ${table(tab.table)}
          </div>`,
      )}
    </div>`;

const list = ({ title, items, empty }) =>
  card(
    title,
    html` <div class="list-group list-group-flush">
        ${items.map(
          ({ name, detail, status }) =>
            html`<div class="list-group-item d-flex justify-content-between align-items-start">
              <div>
                <div class="fw-bold">${name}</div>
                ${detail}
              </div>
              ${badge(status)}
            </div>`,
        )}
      </div>
      ${emptyState(items, empty)}`,
  );

const cards = ({ title, items, action, empty }) =>
  html`<div>
    <h2 class="h5">${title}</h2>
    <div class="row row-cols-3 g-3">
      ${items.map(
        (item) =>
          html`<div class="col">
            <div class="card">
              <div class="card-body">
                <h5 class="card-title">${item.name}</h5>
                <p class="card-text">${item.detail} ${badge(item.status)}</p>
                <button class="btn btn-primary" @click=${() => store.follow(item)}>
                  ${action}
                </button>
              </div>
            </div>
          </div>`,
      )}
    </div>
    ${emptyState(items, empty)}
  </div>`;

const grid = ({ title, columns, rows, empty }) =>
  card(
    title,
    html`<div class="card-body">
      <div class="row fw-bold border-bottom py-2">
        ${columns.map(({ label }) => html`<div class="col">${label}</div>`)}
      </div>
      ${rows.map(
        (row) =>
          html`<div class="row border-bottom py-2">
            ${columns.map(({ key }) => html`<div class="col">${row[key]}</div>`)}
          </div>`,
      )}
      ${emptyState(rows, empty)}
    </div>`,
  );

function field(spec) {
  const { kind, name, label, value, options, prompt = "" } = spec;
  const keep = (read) => (event) => store.set(name, read(event.target));
  const text = keep((input) => input.value);
  const labelled = (control) =>
    html`<div><label class="form-label" for=${name}>${label}</label>${control}</div>`;
  const choices = options?.map(
    (option) => html`<option ?selected=${[value].flat().includes(option)}>${option}</option>`,
  );
  switch (kind) {
    case "text":
    case "date":
      return labelled(
        html`<input
          class="form-control"
          id=${name}
          type=${kind}
          value=${value}
          placeholder=${prompt || nothing}
          ?disabled=${spec.disabled}
          @input=${text}
        />`,
      );
    case "textarea":
      return html`<div class="form-floating">
        <textarea
          class="form-control"
          id=${name}
          placeholder=" "
          .value=${value}
          @input=${text}
        ></textarea
        ><label for=${name}>${label}</label>
      </div>`;
    case "number":
      return labelled(
        html`<input
          class="form-control"
          id=${name}
          type="number"
          step=${spec.step}
          value=${value}
          @input=${keep((input) => toNumber(input.value))}
        />`,
      );
    case "select":
      return labelled(
        html`<select class="form-select" id=${name} @change=${text}>
          <option value="">${prompt}</option>
          ${choices}
        </select>`,
      );
    case "multi":
      return labelled(
        html`<select
          class="form-select"
          id=${name}
          multiple
          @change=${keep((select) => [...select.selectedOptions].map((option) => option.value))}
        >
          ${choices}
        </select>`,
      );
    case "autocomplete":
      return labelled(
        html`<input
            class="form-control"
            id=${name}
            list="${name}-options"
            value=${value}
            placeholder=${prompt}
            @input=${text}
          /><datalist id="${name}-options">${choices}</datalist>`,
      );
    case "radio":
      return html`<fieldset>
        <legend class="col-form-label">${label}</legend>
        ${options.map(
          (option) =>
            html`<div class="form-check form-check-inline">
              <input
                class="form-check-input"
                type="radio"
                name=${name}
                id=${option}
                value=${option}
                ?checked=${option === value}
                @change=${text}
              />
              <label class="form-check-label" for=${option}>${option}</label>
            </div>`,
        )}
      </fieldset>`;
    case "switch":
    case "checkbox":
      return html`<div class="form-check ${kind === "switch" ? "form-switch" : ""}">
        <input
          class="form-check-input"
          type="checkbox"
          id=${name}
          role=${kind === "switch" ? kind : nothing}
          ?checked=${value}
          @change=${keep((box) => box.checked)}
        />
        <label class="form-check-label" for=${name}
          >${label}${spec.link && html`<a href="/terms">${spec.link}</a>`}</label
        >
      </div>`;
    case "legend":
      return html`<fieldset>
        <legend class="col-form-label">${label}</legend>
        <input class="form-control" value=${value} @input=${text} />
      </fieldset>`;
    case "upload":
      return labelled(
        html`<input
          class="form-control"
          id=${name}
          type="file"
          @change=${keep((input) => input.files[0].name)}
        />`,
      );
    case "rich":
      return labelled(
        html`<div
          id=${name}
          ${ref(once((host) => mountQuill(host, spec, (next) => store.set(name, next))))}
        ></div>`,
      );
  }
}

const form = ({ fields }) =>
  html`<form class="vstack gap-3 col-7" @submit=${(event) => store.save(event)}>
    ${fields.map(field)}
    <div><button class="btn btn-primary">${words.save}</button></div>
  </form>`;

start(frame, { stats, details, covered, tabs, list, cards, grid, form });
