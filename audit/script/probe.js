// Scrolls as a person could, and says what is on top.

/**
 * The refs of the elements at a point of the viewport, the topmost first.
 * @param {number} x
 * @param {number} y
 * @param {Document | ShadowRoot} root
 * @returns {number[]}
 */
function stackAt(x, y, root = document) {
  return root
    .elementsFromPoint(x, y)
    .filter((element) => element.getRootNode() === root)
    .flatMap((element) => [
      ...(element.shadowRoot ? stackAt(x, y, element.shadowRoot) : []),
      roadbook.refOf(element),
    ]);
}

/**
 * @typedef {object} Spot A place in an element, which stays the same while the page scrolls.
 * @property {number} ref
 * @property {number} x from the element's left
 * @property {number} y from its top
 * @property {number[]} scrollers refs of the boxes that move it, the innermost first
 */

/**
 * Brings the spot to the middle, unless it is near enough. Unlike scrollIntoView, this leaves
 * alone the boxes that a person cannot scroll.
 * @param {Spot} spot
 * @param {number} margin the share of a box's height, at either end, that is not near enough
 * @param {boolean} movesPageSideways
 * @returns {{x: number, y: number} | null} where the spot is now
 */
function bringIntoView(spot, margin, movesPageSideways) {
  const element = roadbook.element(spot.ref);
  if (!element?.isConnected) return null;
  const locate = () => {
    const box = element.getBoundingClientRect();
    return { x: box.x + spot.x, y: box.y + spot.y };
  };
  for (const ref of spot.scrollers) {
    const holder = roadbook.element(ref);
    if (!holder) continue;
    const isRoot = holder === document.documentElement;
    const port = isRoot
      ? new DOMRect(0, 0, innerWidth, innerHeight)
      : holder.getBoundingClientRect();
    const [across, down] = overflowOf(holder, getComputedStyle(holder));
    const { x, y } = locate();
    const left = x - port.x - port.width / 2;
    const top = y - port.y - port.height / 2;
    const isAside = Math.abs(left) > port.width / 2 && (movesPageSideways || !isRoot);
    const isFar = Math.abs(top) > port.height * (0.5 - margin);
    scrollBoxBy(
      scrollerOf(holder),
      across === "scroll" && isAside ? left : 0,
      down === "scroll" && isFar ? top : 0,
    );
  }
  return locate();
}

/**
 * @param {(Spot & {touchable: number[]})[]} probes `touchable` are elements that are seen, though
 *     the pointer passes through them
 * @returns {number[][]} the stack at each
 */
roadbook.auditProbe = (probes) => {
  const stacks = probes.map((probe) => {
    const undo = probe.touchable
      .map((ref) => /** @type {HTMLElement} */ (roadbook.element(ref)))
      .filter(Boolean)
      .map((element) => override(element, "pointer-events", "auto"));
    const point = bringIntoView(probe, 0.5, true);
    const stack = point ? stackAt(point.x, point.y) : [];
    for (const step of undo.reverse()) step();
    return stack;
  });
  scrollBack();
  return stacks;
};

/**
 * @param {Spot} spot
 * @returns {{x: number, y: number, view: string} | null} `view` names how everything is scrolled
 */
roadbook.auditShow = (spot) => {
  const point = bringIntoView(spot, 0.2, false);
  const moved = [...scrollOrigins]
    .filter(([box, [left, top]]) => box.scrollLeft !== left || box.scrollTop !== top)
    .map(([box]) => [roadbook.refOf(box), box.scrollLeft, box.scrollTop]);
  return point && { ...point, view: moved.join(" ") };
};
