// What a person does in the window. A click or key is held back and reported, so that the runner
// can name its element on the page as it was, check the red lines, and then make it itself.

/** @typedef {{kind: string, ref: number, text?: string, due?: number, held?: string}} Deed */

const DOUBLE_CLICK_MS = 300;
const MODIFIERS = ["Control", "Alt", "Shift", "Meta"];
const PRESSABLE =
  "a[href], button, summary, input, [role=button], [role=link], [role=tab], [role=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch]";
const UNTYPED_INPUTS = /^(button|submit|reset|image|checkbox|radio|file)$/;

const watcher = {
  mode: "off",
  listening: false,
  /** @type {Deed[]} */ deeds: [],
  /** @type {any} */ typingIn: undefined,
  /** @type {any} */ passing: undefined,
  passingUntil: "",
  /** @type {WeakMap<Element, number>} */ chosenBefore: new WeakMap(),
  /** @type {HTMLElement | undefined} */ marks: undefined,
};

/** @param {any} element */
function takesTyping(element) {
  return (
    element.isContentEditable ||
    element.localName === "textarea" ||
    (element.localName === "input" && !UNTYPED_INPUTS.test(element.type))
  );
}

function endTyping() {
  const field = watcher.typingIn;
  watcher.typingIn = undefined;
  if (field)
    watcher.deeds.push({
      kind: "type",
      ref: roadbook.refOf(field),
      text: field.isContentEditable ? field.innerText.trim() : field.value,
    });
}

/**
 * @param {string} kind
 * @param {Element} element
 * @param {{text?: string, due?: number, held?: string}} more
 */
function addDeed(kind, element, more = {}) {
  endTyping();
  watcher.deeds.push({ kind, ref: roadbook.refOf(element), ...more });
}

/** @param {Event} event */
function holdBack(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Whether this is the runner making the deed that it was told of.
 * @param {Event} event
 */
function isRunners(event) {
  const { passing } = watcher;
  const path = event.composedPath();
  const ours = passing && [passing, ...(passing.labels ?? [])].some((each) => path.includes(each));
  // After a timer, as a label passes its click on to its control.
  if (ours && event.type === watcher.passingUntil) setTimeout(() => (watcher.passing = undefined));
  return ours;
}

/**
 * @param {MouseEvent} event
 * @param {any} target
 */
function onPersonsPointer(event, target) {
  const pressable = target.closest(PRESSABLE);
  const element = pressable ?? target.closest("label")?.control ?? target;
  const isField = takesTyping(element) || element.closest("select");
  // A field that is read-only or a combobox opens something when it is clicked.
  const opens = element.readOnly || element.matches("input[role=combobox]");
  if (watcher.mode === "use" && isField && !opens) return;
  if (event.type === "click" && event.detail === 0) return;
  holdBack(event);
  const isControl = pressable || element !== target;
  const last = watcher.deeds.at(-1);
  const held = MODIFIERS.filter((key) => event.getModifierState(key)).join("+") || undefined;
  if (event.type === "contextmenu") addDeed("right-click", element, { held });
  else if (event.type === "dblclick" && last?.due)
    Object.assign(last, { kind: "double-click", due: 0 });
  else if (event.type === "click" && event.detail === 1)
    addDeed("click", element, { held, due: isControl ? 0 : performance.now() + DOUBLE_CLICK_MS });
}

/**
 * @param {KeyboardEvent} event
 * @param {any} target
 */
function onPersonsKey(event, target) {
  const { key } = event;
  const commands = event.ctrlKey || event.metaKey;
  const types = takesTyping(target);
  const presses = key === "Enter" || (key === " " && target.localName !== "a");
  if (event.isComposing || watcher.mode !== "use") return;
  if (presses && !types && target.matches(PRESSABLE)) addDeed("click", target);
  else if (
    key === "Escape" ||
    (key === "Enter" && types && (commands || target.localName === "input")) ||
    (/^Arrow(Up|Down)$/.test(key) && target.matches("[role=combobox], [aria-autocomplete]"))
  )
    addDeed("press", target, { text: commands ? `Control+${key}` : key });
  else return;
  holdBack(event);
}

/**
 * @param {Event} event
 * @param {any} target
 */
function onPersonsInput(event, target) {
  if (target.localName === "select") {
    event.stopImmediatePropagation();
    if (event.type !== "change") return;
    addDeed("choose", target, { text: target.selectedOptions[0]?.label ?? "" });
    target.selectedIndex = watcher.chosenBefore.get(target) ?? target.selectedIndex;
  } else if (event.type === "input" && takesTyping(target) && target !== watcher.typingIn) {
    endTyping();
    watcher.typingIn = target;
  }
}

/** @param {any} event */
function onPersonsEvent(event) {
  const target = event.composedPath()[0];
  if (watcher.mode === "off" || !event.isTrusted || !(target instanceof Element)) return;
  if (event.type === "focusin" && target instanceof HTMLSelectElement)
    watcher.chosenBefore.set(target, target.selectedIndex);
  if (event.type === "focusout" && target === watcher.typingIn) endTyping();
  if (event.type.startsWith("focus") || isRunners(event)) return;
  if (event.type === "keydown") onPersonsKey(event, target);
  else if (event instanceof MouseEvent) onPersonsPointer(event, target);
  else onPersonsInput(event, target);
}

/** @param {{mode: string, pass?: number, until?: string}} wish */
roadbook.watch = ({ mode, pass, until }) => {
  Object.assign(watcher, { mode, passing: pass && roadbook.element(pass), passingUntil: until });
  if (watcher.listening) return;
  watcher.listening = true;
  const types =
    "pointerdown pointerup mousedown mouseup click dblclick contextmenu keydown input change focusin focusout";
  for (const type of types.split(" ")) addEventListener(type, onPersonsEvent, true);
};

/** @param {{finishing: boolean}} wish */
roadbook.takeDeed = ({ finishing }) => {
  if (finishing) endTyping();
  const due = watcher.deeds[0]?.due ?? 0;
  return finishing || due <= performance.now() ? watcher.deeds.shift() : undefined;
};

/** @param {{ref: number, number: number}[]} marked */
roadbook.mark = (marked) => {
  watcher.marks?.remove();
  if (!marked.length) return;
  const sheet = (watcher.marks = document.createElement("div"));
  sheet.popover = "manual";
  sheet.style.cssText = "all: initial; position: absolute; top: 0; left: 0; pointer-events: none";
  const root = sheet.attachShadow({ mode: "closed" });
  for (const { ref, number } of marked) {
    const box = roadbook.element(ref)?.getBoundingClientRect();
    if (!box) continue;
    const frame = root.appendChild(document.createElement("div"));
    frame.style.cssText = `position: absolute; outline: 2px solid #d6249f; left: ${box.x + scrollX}px;
      top: ${box.y + scrollY}px; width: ${box.width}px; height: ${box.height}px`;
    const badge = frame.appendChild(document.createElement("b"));
    badge.textContent = `${number}`;
    badge.style.cssText = `position: absolute; left: -10px; top: -10px; padding: 0 5px;
      border-radius: 9px; background: #d6249f; color: #fff; font: bold 13px/18px sans-serif`;
  }
  document.documentElement.append(sheet);
  sheet.showPopover();
};
