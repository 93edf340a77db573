// An element's role and accessible name.

/** @type {Record<string, string>} */
const ROLE_OF_TAG = {
  article: "article",
  aside: "complementary",
  button: "button",
  dialog: "dialog",
  fieldset: "group",
  form: "form",
  h1: "heading",
  h2: "heading",
  h3: "heading",
  h4: "heading",
  h5: "heading",
  h6: "heading",
  img: "img",
  li: "listitem",
  main: "main",
  menu: "list",
  nav: "navigation",
  ol: "list",
  option: "option",
  output: "status",
  progress: "progressbar",
  search: "search",
  summary: "button",
  table: "table",
  td: "cell",
  textarea: "textbox",
  th: "columnheader",
  tr: "row",
  ul: "list",
};
/** @type {Record<string, string>} */
const ROLE_OF_INPUT = {
  button: "button",
  checkbox: "checkbox",
  file: "button",
  hidden: "",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};
const NAMED_BY_CONTENT =
  /^(button|link|heading|tab|option|menuitem.*|checkbox|radio|switch|treeitem)$/;
const LONGEST_NAME = 500;

/**
 * @param {any} element
 * @returns {boolean}
 */
function isEditingHost(element) {
  return element.isContentEditable === true && !element.parentElement?.isContentEditable;
}

/**
 * @param {any} element
 * @param {string} tag
 * @returns {string}
 */
function roleOf(element, tag) {
  const explicit = element.getAttribute("role")?.trim().split(/\s+/)[0];
  if (explicit) return explicit.toLowerCase();
  if (tag === "a") return element.hasAttribute("href") ? "link" : "";
  if (tag === "input") return ROLE_OF_INPUT[element.type] ?? "textbox";
  if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "header" || tag === "footer") {
    if (element.parentElement?.closest("article, aside, main, nav, section, dialog")) return "";
    return tag === "header" ? "banner" : "contentinfo";
  }
  if (element.hasAttribute("contenteditable") && isEditingHost(element)) return "textbox";
  return Object.hasOwn(ROLE_OF_TAG, tag) ? ROLE_OF_TAG[tag] : "";
}

/**
 * @param {any} node
 * @returns {Node[]} its children in the flat tree
 */
function flatChildren(node) {
  const children = node.localName === "slot" ? node.assignedNodes() : [];
  if (children.length > 0) return children;
  // Five times as fast as `childNodes`.
  for (let child = (node.shadowRoot ?? node).firstChild; child; child = child.nextSibling)
    children.push(child);
  return children;
}

/**
 * @param {Element} element
 * @returns {string} what a screen reader would read in it, form controls aside
 */
function spokenContent(element) {
  let text = "";
  for (const child of /** @type {Iterable<any>} */ (flatChildren(element))) {
    if (child.nodeType === Node.TEXT_NODE) text += child.data;
    if (child.nodeType !== Node.ELEMENT_NODE || text.length > LONGEST_NAME) continue;
    if (child.matches("script, style, select, textarea, input, [aria-hidden=true]")) continue;
    const { display } = getComputedStyle(child);
    if (display === "none" && child.localName !== "title") continue;
    const own = child.getAttribute("aria-label") || child.getAttribute("alt");
    const joins = !own && display === "inline" && child.localName !== "br";
    text += joins ? spokenContent(child) : ` ${own || spokenContent(child)} `;
  }
  return text;
}

/**
 * @param {any} element
 * @returns {string}
 */
function captionOfButtonInput(element) {
  if (element.type === "submit") return element.value || "Submit";
  if (element.type === "reset") return element.value || "Reset";
  return element.type === "button" ? element.value : "";
}

/**
 * @param {any} element
 * @param {string} tag
 * @param {string} role
 * @param {Element[]} labels
 * @returns {string}
 */
function nameOf(element, tag, role, labels) {
  if (!element.hasAttributes() && (!role || role === "cell" || role === "row")) return "";
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const referred = ids.flatMap(
    (/** @type {string} */ id) => element.getRootNode().getElementById(id) ?? [],
  );
  const title = /^(table|fieldset|svg)$/.test(tag)
    ? element.querySelector(":scope > :is(caption, legend, title)")
    : null;
  const name =
    referred.map(spokenContent).join(" ").trim() ||
    element.getAttribute("aria-label")?.trim() ||
    labels.map(spokenContent).join(" ").trim() ||
    (tag === "input" && captionOfButtonInput(element)) ||
    element.getAttribute("alt") ||
    (title && spokenContent(title).trim()) ||
    (NAMED_BY_CONTENT.test(role) && spokenContent(element).trim()) ||
    element.getAttribute("title") ||
    element.getAttribute("placeholder") ||
    "";
  return name.replace(/\s+/g, " ").slice(0, LONGEST_NAME);
}
