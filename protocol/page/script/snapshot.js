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
  busy: 4096,
  modal: 8192,
  fronted: 16384,
  mixed: 32768,
};
const UNSHOWN_TAGS =
  /^(head|script|style|template|noscript|link|meta|defs|path|title|desc|datalist)$/;
const CHILDLESS_TAGS = /^(textarea|iframe|canvas|video|audio|object)$/;
const CONTROL_ROLES =
  /^(button|link|checkbox|radio|switch|tab|option|menuitem.*|treeitem|combobox|listbox|textbox|searchbox|spinbutton|slider)$/;
const MOST_NODES = 400000;
const LONGEST_ATTRIBUTE = 2000;

/** @type {WeakMap<Element, number>} */
const refs = new WeakMap();
/** @type {WeakRef<Element>[]} */
const elements = [];

/** @param {Element} element */
roadbook.refOf = (element) => {
  if (!refs.has(element)) refs.set(element, elements.push(new WeakRef(element)));
  return refs.get(element);
};

/** @param {number} ref */
roadbook.element = (ref) => elements[ref - 1]?.deref();

/**
 * @typedef {object} Walk
 * @property {unknown[][]} nodes parent, ref, tag, flags, x, y, width, height, text or value, role,
 *   name, attributes
 * @property {Map<Element, Element[]>} labels
 * @property {Range} range
 * @property {Element | undefined} busy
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
  if (!role && !element.hasAttributes()) return 0;
  const says = (/** @type {string} */ name) => element.getAttribute(`aria-${name}`) === "true";
  const isControl = CONTROL_ROLES.test(role);
  const current = element.getAttribute("aria-current");
  const typed =
    tag === "input"
      ? !/^(button|checkbox|radio|hidden|file|image|reset|submit)$/.test(element.type)
      : tag === "textarea";
  const open = tag === "summary" ? element.parentElement?.open : tag === "details" && element.open;
  const disabled =
    isControl && (element.matches(":disabled") || element.closest("[aria-disabled=true]"));
  return (
    (disabled || says("disabled") ? FLAG.disabled : 0) |
    ((tag === "input" ? element.checked : says("checked")) ? FLAG.checked : 0) |
    ((tag === "option" && element.selected) || says("selected") || (current && current !== "false")
      ? FLAG.selected
      : 0) |
    (isControl && (element.indeterminate || element.ariaChecked === "mixed") ? FLAG.mixed : 0) |
    (says("pressed") ? FLAG.pressed : 0) |
    (says("expanded") || open ? FLAG.expanded : 0) |
    (element === element.getRootNode().activeElement && tag !== "body" && document.hasFocus()
      ? FLAG.focused
      : 0) |
    (typed || (element.hasAttribute("contenteditable") && isEditingHost(element))
      ? FLAG.editable
      : 0) |
    (isControl || tag === "a" || element.hasAttribute("onclick") ? FLAG.clickable : 0) |
    (says("modal") || (tag === "dialog" && element.matches(":modal")) ? FLAG.modal : 0)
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
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @returns {boolean}
 */
function separatesWords(element, tag, style, box) {
  if (style.display === "contents") return false;
  // Rolling counters and animated titles give each character a box of its own.
  const isCharacter =
    style.display === "inline-block" &&
    box.width <= parseFloat(style.fontSize) &&
    /^[\p{L}\d]$/u.test(element.textContent ?? "");
  if ((style.display !== "inline" && !isCharacter) || /^(br|img|svg|text|sup)$/.test(tag))
    return true;
  const room = [style.marginLeft, style.marginRight, style.paddingLeft, style.paddingRight];
  return !/^(mark|code|kbd)$/.test(tag) && room.some((length) => parseFloat(length) >= 3);
}

/**
 * @param {Walk} walk
 * @param {number} parent
 * @param {string} text
 * @param {number} flags
 * @param {DOMRect} [box]
 */
function addText(walk, parent, text, flags, box) {
  const place = box ? [box.x, box.y, box.width, box.height].map(Math.round) : [0, 0, 0, 0];
  walk.nodes.push([parent, 0, "#text", flags, ...place, text]);
}

/**
 * @param {Walk} walk
 * @param {any} element
 * @param {number} index
 * @param {CSSStyleDeclaration | null} style null where nothing is rendered
 * @param {Sight} sight
 */
function addChildren(walk, element, index, style, sight) {
  const folded =
    (element.localName === "details" && !element.open) || style?.contentVisibility === "hidden";
  const lit =
    style?.visibility === "visible" && sight.opacity > FAINTEST && !sight.erased && !folded;
  let legible;
  for (const child of /** @type {Iterable<any>} */ (flatChildren(element))) {
    if (child.nodeType === Node.ELEMENT_NODE) {
      addElement(walk, child, index, folded && child.localName !== "summary" ? null : style, sight);
    } else if (child.nodeType !== Node.TEXT_NODE) {
      continue;
    } else if (!/\S/.test(child.data)) {
      if (lit && child.data) addText(walk, index, " ", FLAG.visible);
    } else if (!lit || !style) {
      addText(walk, index, child.data, 0);
    } else {
      walk.range.selectNodeContents(child);
      const box = (element.localName === "option" ? element : walk.range).getBoundingClientRect();
      legible ??= hasLegibleInk(element, style, sight);
      const seen = legible && showsWithin(box, sight.area) ? FLAG.visible : 0;
      addText(
        walk,
        index,
        child.data,
        FLAG.rendered | seen | (sight.struck ? FLAG.struck : 0),
        box,
      );
    }
  }
}

/**
 * @param {Walk} walk
 * @param {any} element
 * @param {number} parent
 * @param {CSSStyleDeclaration | null} outerStyle null where nothing is rendered
 * @param {Sight} outer
 */
function addElement(walk, element, parent, outerStyle, outer) {
  // A form's fields shadow its own properties.
  const tag = element instanceof HTMLFormElement ? "form" : element.localName;
  if (UNSHOWN_TAGS.test(tag)) return;
  if (walk.nodes.length > MOST_NODES) throw new Error(`it has more than ${MOST_NODES} nodes`);
  const computed = outerStyle && getComputedStyle(element);
  const style = computed?.display === "none" ? null : computed;
  const role = roleOf(element, tag);
  const labels = walk.labels.get(element) ?? [];
  const box = style ? element.getBoundingClientRect() : new DOMRect();
  const sight = style ? sightInside(element, style, box, outer) : outer;
  let flags = stateOf(element, tag, role) | (element === walk.busy ? FLAG.busy : 0);
  if (style && outerStyle) {
    const lit = style.visibility === "visible" && sight.opacity > FAINTEST && !sight.erased;
    flags |= FLAG.rendered | (sight.struck ? FLAG.struck : 0);
    if (lit && showsWithin(box, areaFor(style, outer))) flags |= FLAG.visible;
    if (separatesWords(element, tag, style, box)) flags |= FLAG.block;
    if (style.position === "fixed" && dimsThePage(element, box)) flags |= FLAG.modal;
    if (style.cursor === "pointer" && outerStyle.cursor !== "pointer" && tag !== "label")
      flags |= FLAG.clickable;
  }
  if (outerStyle && !(flags & FLAG.visible) && isFronted(element, labels)) flags |= FLAG.fronted;
  const attributes = [];
  for (const name of element.getAttributeNames()) {
    attributes.push(name, (element.getAttribute(name) ?? "").slice(0, LONGEST_ATTRIBUTE));
  }
  const place = [box.x, box.y, box.width, box.height].map((length) => Math.round(length * 10) / 10);
  const name = nameOf(element, tag, role, labels);
  const index = walk.nodes.length;
  walk.nodes.push([
    parent,
    roadbook.refOf(element),
    tag,
    flags,
    ...place,
    currentValue(element, tag),
    role,
    name,
    attributes,
  ]);
  const caption = tag === "input" && captionOfButtonInput(element);
  if (caption) addText(walk, index, caption, flags & (FLAG.visible | FLAG.rendered), box);
  if (element.shadowRoot) collectLabels(walk, element.shadowRoot);
  if (!CHILDLESS_TAGS.test(tag)) addChildren(walk, element, index, style, sight);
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

/** @returns {string} */
roadbook.snapshot = () => {
  /** @type {Walk} */
  const walk = {
    nodes: [],
    labels: new Map(),
    range: document.createRange(),
    busy: findBusyElement(),
  };
  const root = document.documentElement;
  collectLabels(walk, document);
  if (root) addElement(walk, root, -1, getComputedStyle(root), sightOfPage());
  return JSON.stringify({
    url: location.href,
    title: document.title,
    language: root?.lang || navigator.language,
    viewport: [scrollX, scrollY, innerWidth, innerHeight],
    nodes: walk.nodes,
  });
};
