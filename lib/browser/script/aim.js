// Finds a point where the pointer really reaches an element, and keeps a press from landing on
// anything else.

/** @typedef {{x: number, y: number}} AimPoint */
/** @typedef {AimPoint | {obstacle: string, cover?: number}} AimAnswer */

const AIM_CONTROLS =
  "a[href], button, input, select, textarea, summary, [onclick], [role=button], [role=link], " +
  "[role=checkbox], [role=switch], [role=menuitem]";
const AIM_PANELS =
  "[role=listbox], [class*=picker i], [class*=dropdown i], [class*=calendar i], [class*=popper i]";
const AIM_SHARES = [0.5, 0.25, 0.75, 0.08, 0.92];
/** @type {ScrollLogicalPosition[]} */
const AIM_ALIGNMENTS = ["center", "end", "start"];
// Where in its scrolling box an element may be clear of a tall header and a footer.
const AIM_HEIGHTS = [0.68, 0.8, 0.32];
const DRAWN_ANEW = "drawn anew as it is scrolled to";
const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "contextmenu"];

/** @type {{element: Element, swallowed: boolean} | null} */
let pressTrap = null;
/** @type {{element: Element, box: DOMRect, point: AimPoint} | null} */
let lastPress = null;
/** @type {{shown: Element, still: Promise<boolean>} | null} the test that `arm` has to finish */
let pendingStillness = null;
/** @type {{holder: Element, text: string | null} | null} as it was before scrolling to it */
let scrolledRecord = null;

/**
 * @param {Element} element
 * @returns {Element[]} the element and all that hold it, across slots and shadow roots
 */
function aimAncestry(element) {
  const chain = [];
  for (
    let at = /** @type {any} */ (element);
    at;
    at = at.assignedSlot ?? at.parentNode ?? at.host
  ) {
    if (at.nodeType === Node.ELEMENT_NODE) chain.push(at);
  }
  return chain;
}

/**
 * @param {AimPoint} point
 * @returns {Element | null}
 */
function elementUnder({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
  return hit;
}

/**
 * @param {Element} element
 * @param {number} least
 * @returns {boolean}
 */
function hasRoom(element, least) {
  const { width, height } = element.getBoundingClientRect();
  return width >= least && height >= least;
}

/**
 * A code editor draws its own text, and takes the keys through a field that is clipped away.
 * @param {Element} element
 * @returns {boolean}
 */
function catchesKeys(element) {
  if (/** @type {any} */ (element).editContext) return true;
  const holder = element.parentElement;
  const isClipped =
    !!holder && !hasRoom(holder, 8) && getComputedStyle(holder).overflow === "hidden";
  return element.matches("textarea") && (isClipped || !hasRoom(element, 8));
}

/**
 * A form control that is hidden behind its own styling is worked through its label or its widget.
 * @param {Element} element
 * @returns {Element[]} where a press counts as one on the element, best first
 */
function surfacesOf(element) {
  if (!element.matches("input, select, textarea") && !catchesKeys(element)) return [element];
  const field = /** @type {HTMLInputElement} */ (element);
  const labels = [...(field.labels ?? [])];
  const chain = aimAncestry(element).slice(1, 5);
  const widgets = chain.filter(
    (holder) =>
      !holder.matches("body, html, form, tr, li") &&
      holder.querySelectorAll("input:not([type=hidden]), select, textarea").length <= 1,
  );
  const covered =
    field.matches("[type=checkbox], [type=radio]") ||
    !hasRoom(field, 8) ||
    catchesKeys(field) ||
    (field.readOnly && getComputedStyle(field).pointerEvents === "none");
  // A placeholder drawn over a field lies within the field's own box.
  const widget = covered ? widgets.find((holder) => hasRoom(holder, 8)) : undefined;
  const beside = field.matches("select") && covered ? field.nextElementSibling : null;
  const combobox = chain.find((holder) => holder.role === "combobox");
  return /** @type {Element[]} */ ([element, beside, combobox, ...labels, widget].filter(Boolean));
}

/**
 * @param {Element} element
 * @param {Element | null} hit
 * @returns {boolean}
 */
function reaches(element, hit) {
  if (!hit) return false;
  const chain = aimAncestry(hit);
  const control = chain.find((link) => link.matches(AIM_CONTROLS));
  for (const surface of surfacesOf(element)) {
    const depth = chain.indexOf(surface);
    if (depth < 0) continue;
    // The middle of a row may be its Delete button, and that of a label a link.
    if (!control || control === element || chain.indexOf(control) >= depth) return true;
    const wording = (/** @type {Element} */ part) => part.textContent?.trim();
    if (surface.shadowRoot?.contains(control) || wording(control) === wording(surface)) return true;
  }
  const holders = aimAncestry(element);
  // A transparent file input over a button is how that button opens the chooser.
  if (hit.matches("input[type=file]") && getComputedStyle(hit).opacity === "0")
    return holders.slice(0, 3).includes(chain[1]);
  if (element.matches("input, textarea") && holders.slice(1, 3).some((it) => chain.includes(it))) {
    // Text drawn over a field, like a placeholder, belongs to it.
    return (
      !control && !holders.includes(hit) && isWithinBox(hit, holders[2] ?? holders[1], element)
    );
  }
  return getComputedStyle(element).pointerEvents === "none" && holders.slice(1, 3).includes(hit);
}

/**
 * @param {Element} overlay
 * @param {Element} widget
 * @param {Element} field
 * @returns {boolean} whether the overlay is a small part of the field's own widget
 */
function isWithinBox(overlay, widget, field) {
  const height = (/** @type {Element} */ part) => part.getBoundingClientRect().height;
  const floats = getComputedStyle(overlay).position === "fixed";
  return !floats && height(overlay) <= height(widget) && height(widget) <= 3 * height(field);
}

/**
 * @param {Element} surface
 * @returns {AimPoint[]} points of it that are inside the viewport, the most central first
 */
function pointsOn(surface) {
  let rects = [...surface.getClientRects()].filter((rect) => rect.width > 1 && rect.height > 1);
  if (rects.length === 0) {
    const contents = document.createRange();
    contents.selectNodeContents(surface);
    rects = [...contents.getClientRects()];
  }
  return rects.slice(0, 4).flatMap((rect) => {
    const left = Math.max(rect.left, 0);
    const top = Math.max(rect.top, 0);
    const width = Math.min(rect.right, innerWidth) - left;
    const height = Math.min(rect.bottom, innerHeight) - top;
    if (width < 1 || height < 1) return [];
    return AIM_SHARES.slice(0, 3).flatMap((down) =>
      AIM_SHARES.map((across) => ({ x: left + width * across, y: top + height * down })),
    );
  });
}

/**
 * @param {Element} element
 * @param {Element} hit
 * @returns {AimAnswer} names the whole banner or overlay, not the word in it that was hit
 */
function coveredBy(element, hit) {
  const own = aimAncestry(element);
  const apart = aimAncestry(hit).filter((link) => !own.includes(link));
  const layer = apart.findLast((link) => getComputedStyle(link).position !== "static");
  return { obstacle: "covered", cover: roadbook.refOf(layer ?? hit) };
}

/**
 * A date panel or a list of several choices stays open while its field has the focus, which the
 * press would take away in any case.
 * @param {Element} element
 * @param {Element | undefined} cover
 */
function closePanelOver(element, cover) {
  const field = document.activeElement;
  const isPanel = cover?.matches(AIM_PANELS) && !cover.contains(field);
  if (isPanel && field instanceof HTMLInputElement && field !== element) field.blur();
}

/**
 * @param {Element} element
 * @param {AimPoint | undefined} offset
 * @returns {AimAnswer}
 */
function findAimPoint(element, offset) {
  if (
    element.matches("a, button") &&
    getComputedStyle(element).pointerEvents === "none" &&
    element.matches("[class*=disabled i]")
  )
    return { obstacle: "disabled" };
  const { left, top } = element.getBoundingClientRect();
  const points = offset
    ? [{ x: left + offset.x, y: top + offset.y }]
    : surfacesOf(element).flatMap(pointsOn);
  const point = points.find((candidate) => reaches(element, elementUnder(candidate)));
  const hit = points[0] && elementUnder(points[0]);
  return point ?? (hit ? coveredBy(element, hit) : { obstacle: "not visible" });
}

/**
 * @param {Element} element
 * @returns {Promise<boolean>}
 */
async function staysStill(element) {
  const before = element.getBoundingClientRect();
  await nextFrame();
  const after = element.getBoundingClientRect();
  return Math.hypot(before.x - after.x, before.y - after.y, before.width - after.width) < 0.5;
}

/**
 * @param {Element} element
 * @param {number} share of its scrolling box's height, from the top
 */
async function scrollToHeight(element, share) {
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const box =
    aimAncestry(element).find((holder) => holder.scrollTop > 0) ?? document.scrollingElement;
  box?.scrollBy({ top: (0.5 - share) * box.clientHeight, behavior: "instant" });
  await roadbook.awaitFrames(2);
}

/**
 * A virtual list reuses its elements, so scrolling can put another record around the same button.
 * @param {Element} element
 * @returns {{holder: Element, text: string | null}} the nearest box that says more than it does
 */
function noteRecord(element) {
  const row = element.closest("tr, li, [role=row], [role=listitem], [role=option]");
  const says = (/** @type {Element} */ box) => box.textContent?.trim();
  const holder = row ?? aimAncestry(element).find((box) => says(box) !== says(element)) ?? element;
  return { holder, text: holder.textContent };
}

/**
 * @param {{ref: number, offset?: AimPoint, thenArms: boolean}} wish
 * @returns {Promise<AimAnswer>}
 */
roadbook.aim = async ({ ref, offset, thenArms }) => {
  pendingStillness = null;
  const element = roadbook.element(ref);
  if (!element?.isConnected) return { obstacle: "gone" };
  if (thenArms && isAwaitingListener(element)) return { obstacle: "not listened to yet" };
  const shown = surfacesOf(element).find((surface) => hasRoom(surface, 2)) ?? element;
  const start = shown.getBoundingClientRect().y;
  const record = noteRecord(element);
  /** @param {ScrollLogicalPosition} block */
  const scroll = async (block) => {
    shown.scrollIntoView({ block, inline: "center", behavior: "instant" });
    await roadbook.awaitFrames(2);
  };
  // Inside a frame, nothing tells whether the frame itself is on the screen.
  if (window !== top) await scroll("center");
  // Another alignment may bring it out from under a sticky header or a banner.
  for (const block of AIM_ALIGNMENTS) {
    if (!("obstacle" in findAimPoint(element, offset))) break;
    await scroll(block);
    // Following a reused element further would scroll its first record out of the list.
    if (record.holder.textContent !== record.text) return { obstacle: DRAWN_ANEW };
  }
  for (const share of AIM_HEIGHTS) {
    if (!("cover" in findAimPoint(element, offset))) break;
    await scrollToHeight(shown, share);
  }
  const hasScrolled = shown.getBoundingClientRect().y !== start;
  scrolledRecord = hasScrolled ? record : null;
  const still = staysStill(shown);
  const point = thenArms ? findAimPoint(element, offset) : null;
  if (point && !("obstacle" in point)) {
    // The pointer's move waits for a frame too, so the two share one.
    pendingStillness = { shown, still };
    return point;
  }
  if (!(await still)) return { obstacle: "still moving" };
  if (!element.isConnected) return { obstacle: "gone" };
  const answer = findAimPoint(element, offset);
  if ("cover" in answer) closePanelOver(element, roadbook.element(answer.cover));
  return answer;
};

/**
 * @param {{ref: number} & AimPoint} inner a point in the iframe `ref`
 * @returns {AimAnswer}
 */
roadbook.throughFrame = ({ ref, x, y }) => {
  const frame = /** @type {HTMLElement | undefined} */ (roadbook.element(ref));
  if (!frame?.isConnected) return { obstacle: "gone" };
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth;
  const point = {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft) + x) * scale,
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop) + y) * scale,
  };
  const hit = elementUnder(point);
  if (hit === frame) return point;
  return hit ? coveredBy(frame, hit) : { obstacle: "outside the window" };
};

/**
 * @param {{ref: number} & AimPoint} press
 * @returns {Promise<AimAnswer>}
 */
roadbook.arm = async ({ ref, x, y }) => {
  const test = pendingStillness;
  // What moved in that frame may only have answered the pointer.
  if (test && !(await test.still) && !(await staysStill(test.shown)))
    return { obstacle: "still moving" };
  const element = roadbook.element(ref);
  const hit = elementUnder({ x, y });
  if (!element?.isConnected || !hit) return { obstacle: "gone" };
  if (element.matches(":disabled")) return { obstacle: "disabled" };
  if (scrolledRecord && scrolledRecord.holder.textContent !== scrolledRecord.text)
    return { obstacle: DRAWN_ANEW };
  if (!reaches(element, hit)) return coveredBy(element, hit);
  pressTrap = { element, swallowed: false };
  lastPress = { element, box: element.getBoundingClientRect(), point: { x, y } };
  return { x, y };
};

/**
 * A press takes the focus from a field, whose message may then push the button away.
 * @returns {AimPoint | undefined} how far the release has to follow, to make a click
 */
function findShift() {
  if (!lastPress?.element.isConnected) return undefined;
  const { element, box, point } = lastPress;
  const now = element.getBoundingClientRect();
  const shift = { x: now.x - box.x, y: now.y - box.y };
  if ((!shift.x && !shift.y) || reaches(element, elementUnder(point))) return undefined;
  return reaches(element, elementUnder({ x: point.x + shift.x, y: point.y + shift.y }))
    ? shift
    : undefined;
}

/** @returns {{swallowed: boolean, shift?: AimPoint}} */
roadbook.pressed = () => ({ swallowed: pressTrap?.swallowed ?? false, shift: findShift() });

/** @returns {{swallowed: boolean}} */
roadbook.disarm = () => {
  const outcome = roadbook.pressed();
  pressTrap = null;
  return outcome;
};

/** @param {Event} event */
function trapPress(event) {
  if (!pressTrap || !event.isTrusted) return;
  const hit = /** @type {Element} */ (event.composedPath().find((link) => link instanceof Element));
  if (!pressTrap.swallowed && reaches(pressTrap.element, hit)) {
    pressTrap = null;
    return;
  }
  pressTrap.swallowed = true;
  event.preventDefault();
  event.stopImmediatePropagation();
}
// Added before any script of the page runs, so these come first.
for (const type of PRESS_EVENTS) addEventListener(type, trapPress, true);

/** @param {number} ref */
roadbook.scrollTo = async (ref) => {
  roadbook.element(ref)?.scrollIntoView({ block: "center", behavior: "instant" });
  await roadbook.awaitFrames(2);
};

/** @returns {AimPoint} */
roadbook.scrolled = () => ({ x: scrollX, y: scrollY });

/**
 * @param {string} selector
 * @returns {number[]}
 */
roadbook.select = (selector) => [...document.querySelectorAll(selector)].map(roadbook.refOf);
