// Holds the page still, enlarges its text, and puts it back as it was.

// A line height above this many ems centres a label in a box, and so is a fixed box itself.
const TALLEST_LEADING = 1.6;
const PSEUDO_ELEMENTS = ["before", "after"];

const stillness = new CSSStyleSheet();
stillness.replaceSync(`*, ::before, ::after {
  transition: none !important; caret-color: transparent !important; overflow-anchor: none !important
}`);
const pseudoSizes = new CSSStyleSheet();

/** @type {Set<Document | ShadowRoot>} */
const stagedRoots = new Set();
/** @type {Set<Animation>} */
const pausedAnimations = new Set();
/** @type {WeakSet<Element>} */
const movingElements = new WeakSet();
/** Where each box was scrolled to before the audit moved it. @type {Map<Element, number[]>} */
const scrollOrigins = new Map();
/** @type {(() => void)[]} */
let scaleUndo = [];
let currentScale = 1;
/** A narrow layout may hide it, which takes the focus away. @type {Element | null} */
let focused = null;

/**
 * Every element, those in open shadow roots too.
 * @param {Document | ShadowRoot} root
 * @param {HTMLElement[]} found
 * @returns {HTMLElement[]}
 */
function listElements(root = document, found = []) {
  if (!stagedRoots.has(root)) {
    stagedRoots.add(root);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, stillness, pseudoSizes];
  }
  for (const element of root.querySelectorAll("*")) {
    if (element instanceof HTMLElement) found.push(element);
    if (element.shadowRoot) listElements(element.shadowRoot, found);
  }
  return found;
}

function freezeAnimations() {
  for (const animation of [...stagedRoots].flatMap((root) => root.getAnimations())) {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    if (!effect?.target || animation.playState !== "running") continue;
    if (animation.timeline !== document.timeline) continue;
    // A long animation is a marquee or a countdown; finishing it would make the page act.
    if (Number(effect.getComputedTiming().endTime) <= 2000 && animation.playbackRate !== 0) {
      animation.finish();
      continue;
    }
    animation.pause();
    if (effect.getTiming().iterations === Infinity) animation.currentTime = 0;
    pausedAnimations.add(animation);
    const moves = /^(transform|translate|left|right|top|bottom|margin|textIndent)/;
    const properties = effect.getKeyframes().flatMap(Object.keys);
    if (!effect.pseudoElement && properties.some((name) => moves.test(name)))
      movingElements.add(effect.target);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} property
 * @param {string} value
 * @returns {() => void} what undoes it
 */
function override(element, property, value) {
  const { style } = element;
  const hadStyle = element.hasAttribute("style");
  const before = style.getPropertyValue(property);
  const priority = style.getPropertyPriority(property);
  style.setProperty(property, value, "important");
  return () => {
    style.setProperty(property, before, priority);
    if (!hadStyle && !element.getAttribute("style")) element.removeAttribute("style");
  };
}

function unscaleText() {
  for (const undo of scaleUndo.reverse()) undo();
  scaleUndo = [];
  currentScale = 1;
}

/**
 * @param {{element: HTMLElement, pseudo: string, size: number}[]} targets
 */
function scalePseudoElements(targets) {
  const rules = new Set();
  for (const { element, pseudo, size } of targets) {
    const name = `data-roadbook-${pseudo}`;
    element.setAttribute(name, String(size));
    scaleUndo.push(() => element.removeAttribute(name));
    rules.add(`[${name}="${size}"]::${pseudo} { font-size: ${size}px !important }`);
  }
  if (rules.size > 0) pseudoSizes.replaceSync([...rules].join("\n"));
}

/**
 * The root is enlarged first, so that lengths in em and rem follow; then whatever did not follow.
 * Each pass reads everything before it writes, to restyle the page once.
 * @param {HTMLElement[]} elements
 * @param {number} factor
 */
function scaleText(elements, factor) {
  const texts = elements.map((element) => {
    const style = getComputedStyle(element);
    const size = parseFloat(style.fontSize) * factor;
    return { element, style, size, leading: parseFloat(style.lineHeight) };
  });
  const pseudos = elements.flatMap((element) =>
    PSEUDO_ELEMENTS.flatMap((pseudo) => {
      const style = getComputedStyle(element, `::${pseudo}`);
      if (["none", '""'].includes(style.content)) return [];
      return [{ element, pseudo, style, size: parseFloat(style.fontSize) * factor }];
    }),
  );
  /** @param {{style: CSSStyleDeclaration, size: number}} text */
  const lags = ({ style, size }) => Math.abs(parseFloat(style.fontSize) - size) > 0.05;

  scaleUndo.push(override(texts[0].element, "font-size", `${texts[0].size}px`));
  for (const { element, size } of texts.filter(lags))
    scaleUndo.push(override(element, "font-size", `${size}px`));
  const laggingPseudos = pseudos.filter(lags);
  const fixedLeadings = texts.filter(
    ({ style, leading }) => Math.abs(parseFloat(style.lineHeight) - leading) < 0.05,
  );
  for (const { element, size, leading } of fixedLeadings) {
    const grown = Math.max(leading, Math.min(leading * factor, size * TALLEST_LEADING));
    scaleUndo.push(override(element, "line-height", `${grown}px`));
  }
  scalePseudoElements(laggingPseudos);
}

/**
 * @param {Element} scroller
 * @param {number} left
 * @param {number} top
 */
function scrollBoxBy(scroller, left, top) {
  if (!scrollOrigins.has(scroller))
    scrollOrigins.set(scroller, [scroller.scrollLeft, scroller.scrollTop]);
  scroller.scrollBy({ left, top, behavior: "instant" });
}

function scrollBack() {
  for (const [scroller, [left, top]] of scrollOrigins)
    scroller.scrollTo({ left, top, behavior: "instant" });
}

/** @param {number} factor */
roadbook.auditStage = (factor) => {
  if (stagedRoots.size === 0) focused = document.activeElement;
  const elements = listElements().filter((element) => !element.closest("head"));
  freezeAnimations();
  if (factor !== currentScale) {
    unscaleText();
    if (factor !== 1 && elements.length > 0) scaleText(elements, factor);
    currentScale = factor;
    // On a phone the text is large from the start, so scripts that measure it get another turn.
    dispatchEvent(new Event("resize"));
  }
  scrollBack();
};

roadbook.auditScrollBack = scrollBack;

roadbook.auditUnstage = () => {
  unscaleText();
  // Lays the text out at its own size while transitions are still off.
  document.documentElement.getBoundingClientRect();
  scrollBack();
  scrollOrigins.clear();
  for (const root of stagedRoots)
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter(
      (sheet) => sheet !== stillness && sheet !== pseudoSizes,
    );
  stagedRoots.clear();
  for (const animation of pausedAnimations) if (animation.playState === "paused") animation.play();
  pausedAnimations.clear();
};

roadbook.auditRefocus = () => {
  if (focused instanceof HTMLElement && document.activeElement === document.body)
    focused.focus({ preventScroll: true });
};
