// Whether a person can see something, if need be after scrolling.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
/**
 * What an element's ancestors do to the sight of it.
 * @typedef {object} Sight
 * @property {Area} area where content in the flow can be seen
 * @property {Area} positionedArea the same for absolutely positioned content
 * @property {number} opacity
 * @property {boolean} erased
 * @property {boolean} struck
 * @property {boolean} turned it is seen from behind, and so is what lies in its 3D space
 * @property {string} backdrop the colour behind it, or "" if that is not known
 * @property {number} paper how light the nearest background is, from 0 to 1
 * @property {boolean} painted its own background stands out from that around it
 * @property {string} position
 * @property {Area} ownArea where the element itself can be seen
 * @property {boolean} floats it is fixed to the window, or lies in something that is
 */

const FAINTEST = 0.05;
const CLEAR_COLOUR = /^rgba\(.*, 0(\.0[0-4]\d*)?\)$|\/ 0\)$/;

/** @returns {Sight} */
function sightOfPage() {
  const leftward = getComputedStyle(document.documentElement).direction === "rtl";
  const left = leftward ? -Infinity : -scrollX;
  const area = { left, top: -scrollY, right: Infinity, bottom: Infinity };
  const backdrop = "rgb(255, 255, 255)";
  const plain =
    window === top && getComputedStyle(document.documentElement).colorScheme === "normal";
  return {
    area,
    positionedArea: area,
    opacity: 1,
    erased: false,
    struck: false,
    turned: false,
    backdrop: plain ? backdrop : "",
    paper: 1,
    painted: false,
    position: "static",
    ownArea: area,
    floats: false,
  };
}

/**
 * @param {Area} box
 * @param {Area} area
 * @returns {boolean}
 */
function showsWithin(box, area) {
  const width = Math.min(box.right, area.right) - Math.max(box.left, area.left);
  const height = Math.min(box.bottom, area.bottom) - Math.max(box.top, area.top);
  return width > 1 && height > 1;
}

/**
 * @param {string} position
 * @param {Sight} outer
 * @returns {Area} where the element itself can be seen
 */
function areaFor(position, outer) {
  if (position === "fixed") return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  return position === "absolute" ? outer.positionedArea : outer.area;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Area} area
 * @returns {Area} where its content can be seen
 */
function areaInside(element, style, box, area) {
  if (
    style.overflow === "visible" ||
    (/^(inline|contents|table-row)/.test(style.display) && !/^inline-/.test(style.display))
  )
    return area;
  const isRoot = element === document.documentElement || element === document.body;
  // The root is locked while a dialog is open, but a drawer parked beside it stays unseen.
  if (isRoot)
    return /hidden|clip/.test(style.overflowX)
      ? { ...area, right: Math.min(area.right, Math.max(innerWidth, box.right)) }
      : area;
  const inside = { ...area };
  const open = showsWithin(box, area);
  if (open && /auto|scroll/.test(style.overflowX)) {
    inside.left = box.right - element.scrollWidth - element.scrollLeft - 20;
    inside.right = box.left + element.scrollWidth;
  } else if (style.overflowX !== "visible") {
    inside.left = Math.max(area.left, box.left);
    inside.right = Math.min(area.right, box.right);
  }
  if (open && /auto|scroll/.test(style.overflowY)) {
    inside.top = box.bottom - element.scrollHeight - element.scrollTop - 20;
    inside.bottom = box.top + element.scrollHeight;
  } else if (style.overflowY !== "visible") {
    inside.top = Math.max(area.top, box.top);
    inside.bottom = Math.min(area.bottom, box.bottom);
  }
  return inside;
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {string} position
 * @returns {boolean}
 */
function isClippedAway(style, position) {
  if (/^(inset\((50|100)%|circle\(0(px|%)?[ )])/.test(style.clipPath)) return true;
  if (style.filter.includes("opacity(0)")) return true;
  if (position !== "absolute" && position !== "fixed") return false;
  const [upper, right, bottom, left] = style.clip.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return right - left <= 1 || bottom - upper <= 1;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Sight} outer
 * @returns {Sight}
 */
function sightInside(element, style, box, outer) {
  const { transform, position } = style;
  const ownArea = areaFor(position, outer);
  const area = areaInside(element, style, box, ownArea);
  const positioned = transform !== "none" || position !== "static";
  const turned =
    outer.turned !== (transform.startsWith("matrix3d") && new DOMMatrix(transform).m33 < 0);
  const colour = style.backgroundColor;
  let backdrop = positioned || !CLEAR_COLOUR.test(colour) ? "" : outer.backdrop;
  if (colour.startsWith("rgb(")) backdrop = colour;
  const { light, alpha } = shadeOf(colour);
  const paper = light * alpha + outer.paper * (1 - alpha);
  return {
    area,
    positionedArea: positioned ? area : outer.positionedArea,
    opacity: outer.opacity * Number(style.opacity),
    erased:
      outer.erased ||
      isClippedAway(style, position) ||
      (turned && style.backfaceVisibility === "hidden"),
    turned: turned && style.transformStyle === "preserve-3d",
    struck: outer.struck || style.textDecorationLine.includes("line-through"),
    backdrop: backdrop && style.backgroundImage === "none" ? backdrop : "",
    paper,
    painted: Math.abs(paper - outer.paper) > 0.01,
    position,
    ownArea,
    floats: outer.floats || position === "fixed",
  };
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Sight} sight
 * @returns {boolean} whether text directly in it has a colour that can be read
 */
function hasLegibleInk(element, style, sight) {
  const ink = style.webkitTextFillColor;
  const isClear = CLEAR_COLOUR.test(ink);
  if (!isClear && ink !== sight.backdrop) return true;
  if (element instanceof SVGElement || style.textShadow !== "none") return true;
  if (!isClear) return false;
  // Gradient lettering is clear ink over a background that is cut to its shape.
  const holders = [element, element.parentElement ?? element];
  return holders.some((holder) => getComputedStyle(holder).backgroundClip === "text");
}

/**
 * @param {Element} element
 * @returns {boolean} a quick answer for one element, which ignores clipping
 */
function seemsVisible(element) {
  const box = element.getBoundingClientRect();
  const painted = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return (
    painted &&
    box.width > 1 &&
    box.height > 1 &&
    box.right + scrollX > 0 &&
    box.bottom + scrollY > 0
  );
}

/**
 * @param {Element | null} element
 * @returns {boolean} whether it is a tinted pane over the whole window
 */
function isScrim(element) {
  if (!element?.checkVisibility({ visibilityProperty: true })) return false;
  const { backgroundColor, opacity, position } = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  const alpha = Number(
    /^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(backgroundColor)?.slice(1).join("") ?? 1,
  );
  const tint = alpha * Number(opacity);
  return (
    position !== "static" &&
    width > innerWidth - 20 &&
    height >= innerHeight &&
    tint > 0.1 &&
    tint < 0.95
  );
}

/**
 * @param {Element} element one that is fixed
 * @param {DOMRect} box
 * @returns {boolean} whether it is a dialog or its layer, though nothing calls it so
 */
function dimsThePage(element, box) {
  const { previousElementSibling: before, firstElementChild: first } = element;
  // A toast keeps to an edge.
  const isCentral = box.top > 20 && box.top < innerHeight / 2 && box.right < innerWidth - 60;
  const panes =
    box.height >= innerHeight
      ? [element, first, first?.firstElementChild ?? null, before]
      : isCentral && !element.role && element.querySelector("button")
        ? [before]
        : [];
  return panes.some(isScrim) && !element.querySelector("dialog, [role=dialog], [role=alertdialog]");
}
