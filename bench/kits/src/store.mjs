// The page's state and what the user can do to it, the same for every kit.
export const page = JSON.parse(document.getElementById("page").textContent);
export const { words } = page;

const fields = page.blocks.flatMap((block) => block.fields ?? []);

export const store = {
  values: Object.fromEntries(fields.map((field) => [field.name, field.value])),
  asking: page.asking ?? null,
  toast: page.toast ?? null,
  tab: 0,
  descending: false,
  changed() {},
  /** @param {object} change */
  update(change) {
    Object.assign(this, change);
    this.changed();
  },
  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.update({ values: { ...this.values, [name]: value } });
  },
  /** @param {string} path @param {object} body */
  async send(path, body = {}) {
    const headers = { "Content-Type": "application/json" };
    await fetch(`/api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    this.update({ toast: words.saved });
  },
  /** @param {Event} [event] */
  save(event) {
    event?.preventDefault();
    this.send("product", this.values);
  },
  /** @param {{id: string, asks?: boolean}} action @param {{id: string}} row */
  act(action, row) {
    if (action.asks) this.update({ asking: row.id });
    else this.send(`orders/${row.id}/${action.id}`);
  },
  /** @param {{name: string}} project */
  follow(project) {
    this.send("follows", { project: project.name });
  },
  confirm() {
    this.send(`orders/${this.asking}/delete`);
    this.cancel();
  },
  cancel() {
    this.update({ asking: null });
  },
  flip() {
    this.update({ descending: !this.descending });
  },
  /** @template Row @param {Row[]} rows */
  sorted(rows) {
    return this.descending ? rows.toReversed() : rows;
  },
};

/** @param {string} text */
export const toNumber = (text) => (text === "" ? null : Number(text));

/** @param {string[]} chosen @param {string} option */
export const toggled = (chosen, option) =>
  chosen.includes(option) ? chosen.filter((other) => other !== option) : [...chosen, option];
