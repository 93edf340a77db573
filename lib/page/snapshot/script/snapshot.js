// Collects one frame's facts as a flat list. It decides nothing; snapshot.c reads the list.

// As NodeFlags in snapshot.h.
const FLAG = {
  visible: 1,
  rendered: 2,
  block: 4,
  disabled: 8,
  checked: 16,
  selected: 32,
  pressed: 64,
  expanded: 128,
  focused: 256,
  editable: 512,
  clickable: 1024,
  struck: 2048,
  inert: 4096,
  modal: 8192,
  fronted: 16384,
  mixed: 32768,
  bordered: 65536,
  ruled: 131072,
  painted: 262144,
  bulleted: 524288,
  floating: 1048576,
  covered: 2097152,
  red: 4194304,
};
const UNSHOWN_TAGS =
  /^(head|script|style|template|noscript|link|meta|defs|path|title|desc|datalist)$/;
const CHILDLESS_TAGS = /^(textarea|iframe|canvas|video|audio|object)$/;
const CONTROL_ROLES =
  /^(button|link|checkbox|radio|switch|tab|option|menuitem.*|treeitem|combobox|listbox|textbox|searchbox|spinbutton|slider)$/;
const MOST_NODES = 400000;
const LONGEST_ATTRIBUTE = 2000;
const NO_BOX = new DOMRect();

/** @type {WeakMap<Element, number>} */
const refs = new WeakMap();
/** @type {(Element | undefined)[]} each snapshot lets go of those that have left the document */
const elements = [];

/** @param {Element} element */
roadbook.refOf = (element) => {
  let ref = refs.get(element);
  if (!ref) refs.set(element, (ref = elements.length + 1));
  elements[ref - 1] = element;
  return ref;
};

/** @param {number} ref */
roadbook.element = (ref) => elements[ref - 1];

/**
 * @typedef {object} Walk
 * @property {unknown[][]} nodes parent, ref, tag, flags, x, y, width, height; then an element's
 *   value, role, name and attributes, or a text with its size, weight and contrast
 * @property {Map<Element, Element[]>} labels
 * @property {Range} range
 * @property {string[]} selectors
 * @property {{element: Element, box: DOMRect}[]} covers
 */

/**
 * @param {any} element
 * @param {string} tag
 * @returns {string}
 */
function currentValue(element, tag) {
  if (tag === "select")
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (tag === "input" && element.type === "file")
    return [...element.files].map((file) => file.name).join(", ");
  if (tag === "input" || tag === "textarea") return element.value;
  if (element.hasAttribute("contenteditable") && isEditingHost(element)) return element.innerText;
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? "";
}

/**
 * @param {any} element
 * @param {string} tag
 * @param {string} role
 * @returns {number}
 */
function stateOf(element, tag, role) {
  const isBare = !element.hasAttributes();
  if (isBare && (!role || role === "cell" || role === "row")) return 0;
  const says = (/** @type {string} */ name) => !isBare && element.getAttribute(name) === "true";
  const isControl = CONTROL_ROLES.test(role);
  const current = element.getAttribute("aria-current");
  const typed =
    tag === "input"
      ? !/^(button|checkbox|radio|hidden|file|image|reset|submit)$/.test(element.type)
      : tag === "textarea";
  const open = tag === "summary" ? element.parentElement?.open : tag === "details" && element.open;
  const checked =
    tag === "input"
      ? element.checked
      : says("aria-checked") || (role === "checkbox" && says("aria-pressed"));
  const disabled =
    isControl && (element.matches(":disabled") || element.closest("[aria-disabled=true]"));
  return (
    (disabled || says("aria-disabled") ? FLAG.disabled : 0) |
    (checked ? FLAG.checked : 0) |
    ((tag === "option" && element.selected) ||
    says("aria-selected") ||
    (current && current !== "false")
      ? FLAG.selected
      : 0) |
    (isControl && (element.indeterminate || element.ariaChecked === "mixed") ? FLAG.mixed : 0) |
    (says("aria-pressed") ? FLAG.pressed : 0) |
    (says("aria-expanded") || open ? FLAG.expanded : 0) |
    (element === element.getRootNode().activeElement && tag !== "body" && document.hasFocus()
      ? FLAG.focused
      : 0) |
    (typed || (element.hasAttribute("contenteditable") && isEditingHost(element))
      ? FLAG.editable
      : 0) |
    (isControl || tag === "a" || element.hasAttribute("onclick") ? FLAG.clickable : 0) |
    (says("aria-modal") || (tag === "dialog" && element.matches(":modal")) ? FLAG.modal : 0)
  );
}

/**
 * @param {any} control
 * @param {Element[]} labels
 * @returns {boolean} whether a label or a widget stands in for this hidden control
 */
function isFronted(control, labels) {
  if (
    !control.matches(
      "select, input:is([type=checkbox], [type=radio], [type=file], [type=range], [role=combobox])",
    )
  )
    return false;
  const holder = control.parentElement ?? control.getRootNode().host;
  if (control.type === "file" || control.checkVisibility({ visibilityProperty: true })) {
    const face = control.role === "combobox" ? (holder.parentElement ?? holder) : holder;
    return face.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  }
  if (control.localName !== "select") return labels.some(seemsVisible);
  const widget =
    "[class*=select], [class*=dropdown], [class*=chosen], [class*=choices], [role=combobox]";
  return [holder, control.nextElementSibling, control.previousElementSibling].some(
    (near) => near?.matches(widget) && seemsVisible(near),
  );
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {string} display
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @returns {boolean}
 */
function separatesWords(element, tag, display, style, box) {
  if (display === "contents") return false;
  // Rolling counters and animated titles give each character a box of its own.
  const isCharacter =
    display === "inline-block" &&
    box.width <= parseFloat(style.fontSize) &&
    /^[\p{L}\d]$/u.test(element.textContent ?? "");
  if ((display !== "inline" && !isCharacter) || /^(br|img|svg|text|sup)$/.test(tag)) return true;
  const room = [style.marginLeft, style.marginRight, style.paddingLeft, style.paddingRight];
  return !/^(mark|code|kbd)$/.test(tag) && room.some((length) => parseFloat(length) >= 3);
}

/**
 * What an element's children need of it. A computed style is slow to read, so each fact is read once.
 * @typedef {object} Drawn
 * @property {CSSStyleDeclaration} style
 * @property {Sight} sight
 * @property {string} cursor
 * @property {boolean} lit it is neither hidden, nor faded, nor clipped away
 */

/**
 * @param {Walk} walk
 * @param {number} parent
 * @param {string} text
 * @param {number} flags
 * @param {DOMRect} [box]
 * @param {Type} [type]
 */
function addText(walk, parent, text, flags, { x, y, width, height } = NO_BOX, type) {
  const { round } = Math;
  const row = [parent, 0, "#text", flags, round(x), round(y), round(width), round(height), text];
  if (type) row.push(type.size, type.weight, type.contrast);
  walk.nodes.push(row);
}

/**
 * @param {Walk} walk
 * @param {any} element
 * @param {string} tag
 * @param {number} index
 * @param {Drawn | null} drawn null where nothing is rendered
 */
function addChildren(walk, element, tag, index, drawn) {
  const children = /** @type {any[]} */ (flatChildren(element));
  if (children.length === 0) return;
  const folded =
    (tag === "details" && !element.open) || drawn?.style.contentVisibility === "hidden";
  const lit = drawn?.lit && !folded;
  let type;
  for (const child of children) {
    const { nodeType } = child;
    if (nodeType === Node.ELEMENT_NODE)
      addElement(walk, child, index, folded && child.localName !== "summary" ? null : drawn);
    if (nodeType !== Node.TEXT_NODE) continue;
    const { data } = child;
    if (!/\S/.test(data)) {
      if (lit && data) addText(walk, index, " ", FLAG.visible);
    } else if (!lit) {
      addText(walk, index, data, 0);
    } else {
      const { style, sight } = drawn;
      walk.range.selectNodeContents(child);
      const box = (tag === "option" ? element : walk.range).getBoundingClientRect();
      type ??= typeOf(element, style, sight);
      const seen = type.legible && showsWithin(box, sight.area) ? FLAG.visible : 0;
      const flags =
        FLAG.rendered | seen | (type.isRed ? FLAG.red : 0) | (sight.struck ? FLAG.struck : 0);
      addText(walk, index, data, flags, box, type);
    }
  }
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {string} display
 * @param {DOMRect} box
 * @param {Drawn} drawn
 * @returns {number} the flags for how it is drawn
 */
function looksOf(element, tag, display, box, { style, sight, lit }) {
  let flags = FLAG.rendered | (sight.struck ? FLAG.struck : 0) | (sight.painted ? FLAG.painted : 0);
  if (lit && showsWithin(box, sight.ownArea)) flags |= FLAG.visible;
  if (separatesWords(element, tag, display, style, box)) flags |= FLAG.block;
  if (sight.position === "fixed")
    flags |= FLAG.floating | (dimsThePage(element, box) ? FLAG.modal : 0);
  // A table's markup says what its lines would, and its cells are the bulk of a large page.
  if (tag !== "td" && tag !== "tr") flags |= frameOf(style);
  if (display === "list-item" && style.listStyleType !== "none") flags |= FLAG.bulleted;
  return flags;
}

/**
 * @param {Walk} walk
 * @param {any} element
 * @param {number} parent
 * @param {Drawn | null} outer null where nothing is rendered
 */
function addElement(walk, element, parent, outer) {
  // A form's fields shadow its own properties.
  const tag = element instanceof HTMLFormElement ? "form" : element.localName;
  if (UNSHOWN_TAGS.test(tag)) return;
  if (walk.nodes.length > MOST_NODES) throw new Error(`it has more than ${MOST_NODES} nodes`);
  const style = outer && getComputedStyle(element);
  const display = style?.display ?? "none";
  const role = roleOf(element, tag);
  const labels = walk.labels.get(element) ?? [];
  let flags = stateOf(element, tag, role);
  let box = NO_BOX;
  /** @type {Drawn | null} */
  let drawn = null;
  if (outer && style && display !== "none") {
    box = element.getBoundingClientRect();
    const sight = sightInside(element, style, box, outer.sight);
    const { cursor } = style;
    const lit = style.visibility === "visible" && sight.opacity > FAINTEST && !sight.erased;
    drawn = { style, sight, cursor, lit };
    flags |= looksOf(element, tag, display, box, drawn);
    if (cursor === "pointer" && outer.cursor !== "pointer" && tag !== "label")
      flags |= FLAG.clickable;
    if (
      flags & FLAG.clickable &&
      (cursor === "not-allowed" || style.pointerEvents === "none" || element.closest("[inert]"))
    )
      flags |= FLAG.inert;
    if (flags & FLAG.visible && /absolute|fixed/.test(sight.position))
      if (mayCover(element, style, box, sight)) walk.covers.push({ element, box });
  }
  if (outer && !(flags & FLAG.visible) && isFronted(element, labels)) flags |= FLAG.fronted;
  const attributes = [];
  for (const name of element.getAttributeNames()) {
    attributes.push(name, (element.getAttribute(name) ?? "").slice(0, LONGEST_ATTRIBUTE));
  }
  if (parent < 0) markRoot(attributes, walk.selectors);
  markElement(attributes, walk.selectors, element, tag);
  const index = walk.nodes.length;
  walk.nodes.push([
    parent,
    roadbook.refOf(element),
    tag,
    flags,
    Math.round(box.x * 10) / 10,
    Math.round(box.y * 10) / 10,
    Math.round(box.width * 10) / 10,
    Math.round(box.height * 10) / 10,
    currentValue(element, tag),
    role,
    nameOf(element, tag, role, labels),
    attributes,
  ]);
  const caption = tag === "input" && captionOfButtonInput(element);
  if (caption) addText(walk, index, caption, flags & (FLAG.visible | FLAG.rendered), box);
  if (element.shadowRoot) collectLabels(walk, element.shadowRoot);
  if (!CHILDLESS_TAGS.test(tag)) addChildren(walk, element, tag, index, drawn);
}

/**
 * Asking each control for its labels would search the whole document each time.
 * @param {Walk} walk
 * @param {Document | ShadowRoot} root
 */
function collectLabels(walk, root) {
  for (const label of root.querySelectorAll("label")) {
    if (label.control)
      walk.labels.set(label.control, [...(walk.labels.get(label.control) ?? []), label]);
  }
}

/**
 * @param {string[]} [selectors]
 * @returns {string}
 */
roadbook.snapshot = (selectors = []) => {
  /** @type {Walk} */
  const walk = {
    nodes: [],
    labels: new Map(),
    range: document.createRange(),
    covers: [],
    selectors: selectors.filter(isSelector),
  };
  const root = document.documentElement;
  collectLabels(walk, document);
  elements.forEach((element, at) => element?.isConnected || (elements[at] = undefined));
  if (root) {
    const style = getComputedStyle(root);
    addElement(walk, root, -1, { style, sight: sightOfPage(), cursor: style.cursor, lit: true });
  }
  markCovered(walk.nodes, walk.covers);
  return JSON.stringify({
    url: location.href,
    title: document.title,
    language: root?.lang || navigator.language,
    viewport: [scrollX, scrollY, innerWidth, innerHeight],
    nodes: walk.nodes,
  });
};
