// Whether the document has changed.

const EVERY_CHANGE = {
  subtree: true,
  childList: true,
  attributeOldValue: true,
  characterDataOldValue: true,
};

let changeCount = 0;
/** @type {WeakSet<Node>} */
const observed = new WeakSet();

/**
 * Clocks often write what is already there.
 * @param {MutationRecord} record
 * @returns {boolean}
 */
function isRealChange({ type, target, oldValue, attributeName, addedNodes, removedNodes }) {
  if (type === "characterData") return target.nodeValue !== oldValue;
  if (attributeName)
    return /** @type {Element} */ (target).getAttribute(attributeName) !== oldValue;
  const text = addedNodes.length === 1 && removedNodes.length === 1 && addedNodes[0].nodeValue;
  return !text || text !== removedNodes[0].nodeValue;
}

const changeObserver = new MutationObserver((records) => {
  const real = records.filter(isRealChange);
  changeCount += real.length;
  if (onlyLooks) noteDeliveries(real);
});

/**
 * Observing begins only when it is needed, since it slows the parser.
 * @param {Document | ShadowRoot} root
 * @returns {string} what its fields hold and how many popovers are open, which change with no mutation
 */
function observeFrom(root) {
  if (!observed.has(root)) changeObserver.observe(root, EVERY_CHANGE);
  observed.add(root);
  let state = String(root.querySelectorAll(":popover-open").length);
  const elements = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let element; (element = /** @type {Element} */ (elements.nextNode())); )
    if (element.shadowRoot) state += observeFrom(element.shadowRoot);
  for (const field of root.querySelectorAll("input, select, textarea")) {
    const { value, checked, indeterminate } = /** @type {HTMLInputElement} */ (field);
    state += `${value} ${checked} ${indeterminate}\n`;
  }
  return state;
}

/** @returns {string} the same for as long as the document is */
function readRevision() {
  const fields = observeFrom(document);
  let hash = 0;
  for (let at = 0; at < fields.length; at++) hash = (hash * 31 + fields.charCodeAt(at)) | 0;
  return `${changeCount} ${hash} ${location.href}`;
}

let revisionAtPress = "";
function notePress() {
  revisionAtPress = readRevision();
}

// What a person can see must be readable, so no shadow root stays closed.
wrap(Element.prototype, "attachShadow", (original, self, [init]) => {
  const root = Reflect.apply(original, self, [{ ...init, mode: "open" }]);
  if (observed.has(document)) observeFrom(root);
  return root;
});
