// How things are drawn: frames, type, and what lies over a text.

const PASSING_LAYERS =
  "dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [role=alert], [role=status], [role=banner]";
const COVER_BAND = 200;

/** @type {Map<string, {light: number, alpha: number, isRed: boolean}>} */
const shades = new Map();
/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let palette;

/**
 * @param {string} colour
 * @returns {number[]} red, green and blue up to 255, and alpha up to 1
 */
function toRgba(colour) {
  if (colour.startsWith("rgb")) return [...(colour.match(/[\d.]+/g) ?? []).map(Number), 1];
  // Other colour spaces stay as written in a computed style, and a canvas converts them.
  palette ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!palette) return [0, 0, 0, 1];
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = colour;
  palette.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = palette.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/**
 * @param {string} colour
 * @returns {{light: number, alpha: number, isRed: boolean}} the first two from 0 to 1
 */
function shadeOf(colour) {
  let shade = shades.get(colour);
  if (!shade) {
    const [red, green, blue, alpha] = toRgba(colour);
    const isRed = alpha > 0 && red > 120 && red > 1.8 * green && red > 1.4 * blue;
    shade = { light: (0.299 * red + 0.587 * green + 0.114 * blue) / 255, alpha, isRed };
    shades.set(colour, shade);
  }
  return shade;
}

/**
 * @typedef {object} Type as in snapshot.h
 * @property {number} size
 * @property {number} weight
 * @property {number} contrast
 * @property {boolean} isRed
 * @property {boolean} legible
 */

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Sight} sight
 * @returns {Type} of the text directly in it
 */
function typeOf(element, style, sight) {
  const size = parseFloat(style.fontSize);
  const { light, alpha, isRed } = shadeOf(style.color);
  const contrast = Math.abs(light - sight.paper) * alpha * sight.opacity * 100;
  return {
    size: Math.round(size),
    weight: Math.round(Number(style.fontWeight)),
    contrast: Math.round(contrast),
    isRed,
    legible: size >= 2 && hasLegibleInk(element, style, sight),
  };
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {number} the flags for its border and shadow
 */
function frameOf(style) {
  if (style.boxShadow !== "none" && /[1-9][\d.]*px/.test(style.boxShadow)) return FLAG.bordered;
  const { borderWidth } = style;
  if (borderWidth === "0px") return 0;
  // One value stands for all four sides.
  if (!borderWidth.includes(" ") && /^rgb\([^)]*\)$/.test(style.borderColor)) return FLAG.bordered;
  const [upper, right, lower, left] = ["top", "right", "bottom", "left"].map(
    (side) =>
      style.getPropertyValue(`border-${side}-width`) !== "0px" &&
      shadeOf(style.getPropertyValue(`border-${side}-color`)).alpha > 0,
  );
  if (!upper && !lower) return 0;
  const red = lower && shadeOf(style.borderBottomColor).isRed ? FLAG.red : 0;
  return red | (left && right ? FLAG.bordered : FLAG.ruled);
}

/**
 * A box that is laid over the page for good, unlike a dialog, a menu or a banner.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Sight} sight
 * @returns {boolean}
 */
function mayCover(element, style, box, sight) {
  const fillsWindow = box.width > innerWidth - 20 && box.height >= innerHeight;
  return (
    (sight.position === "absolute" ? !sight.floats : fillsWindow) &&
    sight.opacity * shadeOf(style.backgroundColor).alpha > 0.95 &&
    !element.closest(PASSING_LAYERS) &&
    !element.querySelector(PASSING_LAYERS)
  );
}

/**
 * @param {Element} element
 * @param {Element} other
 * @returns {number} the z-index that it is painted with, where its ancestors part from the other's
 */
function stackLevel(element, other) {
  let level = -0.5;
  for (let at = /** @type {Element | null} */ (element); at && !at.contains(other); ) {
    const { position, zIndex } = getComputedStyle(at);
    if (zIndex !== "auto") level = Number(zIndex);
    else if (position !== "static" && level === -0.5) level = 0;
    at = at.parentElement;
  }
  return level;
}

/**
 * @param {Element} cover
 * @param {Element} holder
 * @returns {boolean} whether the cover is painted after the holder's text
 */
function liesOver(cover, holder) {
  if (cover.getRootNode() !== holder.getRootNode() || cover.contains(holder)) return false;
  const lead = stackLevel(cover, holder) - stackLevel(holder, cover);
  const isLater = holder.compareDocumentPosition(cover) & Node.DOCUMENT_POSITION_FOLLOWING;
  return lead > 0 || (lead === 0 && isLater !== 0);
}

/**
 * Flags each text that lies wholly under one of the covers.
 * @param {any[][]} nodes
 * @param {{element: Element, box: DOMRect}[]} covers
 */
function markCovered(nodes, covers) {
  /** @type {(typeof covers)[]} */
  const bands = [];
  const bandAt = (/** @type {number} */ y) => Math.max(0, Math.floor((y + scrollY) / COVER_BAND));
  for (const cover of covers) {
    for (let band = bandAt(cover.box.top); band <= bandAt(cover.box.bottom); band++)
      (bands[band] ??= []).push(cover);
  }
  for (const node of covers.length > 0 ? nodes : []) {
    if (node[2] !== "#text" || !(node[3] & FLAG.visible) || !node[6]) continue;
    const [x, y, width, height] = node.slice(4, 8);
    const isUnder = (/** @type {(typeof covers)[0]} */ { element, box }) =>
      box.left <= x + 1 &&
      box.right >= x + width - 1 &&
      box.top <= y + 1 &&
      box.bottom >= y + height - 1 &&
      liesOver(element, roadbook.element(nodes[node[0]][1]));
    if (bands[bandAt(y + 1)]?.some(isUnder)) node[3] |= FLAG.covered;
  }
}
