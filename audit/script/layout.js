// Collects the facts that audit/layout.c reads. Nothing is decided here.

const MOST_SHAPES = 20000;
const MOST_LAYERS = 20;
const MEDIA_TAGS = new Set(["img", "svg", "canvas", "video", "iframe", "object", "embed"]);
const FIELD_TAGS = new Set(["input", "select", "textarea", "progress", "meter", "audio"]);
const BUTTON = `button, [role=button], input:is([type=submit], [type=button], [type=reset])`;
const TITLES = ["aria-label", "alt", "title", "placeholder"];
const SUBMIT = "form :is([type=submit], button:not([type]))";

/** Kept, so that a class which the page toggles on a resize does not rename an element.
 * @type {WeakMap<Element, string>} */
const labels = new WeakMap();

/**
 * A selector step, without the generated names that change from run to run.
 * @param {Element} element
 * @returns {string}
 */
function labelOf(element) {
  let label = labels.get(element);
  if (label) return label;
  /** @param {string} name */
  const isStable = (name) => /^[a-z][\w-]*$/i.test(name) && !/\d{3}|\d[a-z]+\d/i.test(name);
  const id = element.getAttribute("id") ?? "";
  const classes = [...element.classList].filter(isStable).slice(0, 3);
  label = element.localName;
  if (isStable(id) && !/\d/.test(id)) label += `#${id}`;
  else if (classes.length > 0) label += `.${classes.join(".")}`;
  labels.set(element, label);
  return label;
}

/** @param {Element} element @returns {Iterable<Node>} */
function flatChildren(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
}

/** @param {string} color @returns {number} */
function alphaOf(color) {
  const alpha = /(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(color);
  return alpha ? Number(alpha[1]) : 1;
}

/** @param {number[]} numbers */
const rounded = (numbers) => numbers.map((number) => Math.round(number * 10) / 10);

/** The element whose `overflow` applies to the viewport. */
function findViewportOverflowSource() {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === "visible" ? (document.body ?? root) : root;
}

/**
 * How the element treats what overflows it, by axis: "visible", "hidden" or "scroll".
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {string[]}
 */
function overflowOf(element, style) {
  /** @param {string} value */
  const hides = (value) => value === "hidden" || value === "clip";
  if (element === document.documentElement) {
    const { overflowX, overflowY } = getComputedStyle(findViewportOverflowSource());
    return [overflowX, overflowY].map((value) => (hides(value) ? "hidden" : "scroll"));
  }
  const contained = /paint|strict|content/.test(style.contain) ? "hidden" : "visible";
  if (style.overflow === "visible") return [contained, contained];
  const passesOn = element === document.body && element === findViewportOverflowSource();
  if (passesOn || /^(inline|contents|table-row.*)$/.test(style.display))
    return ["visible", "visible"];
  return [style.overflowX, style.overflowY].map((value) =>
    hides(value) ? "hidden" : value === "visible" ? contained : "scroll",
  );
}

/** @param {Element} element @returns {Element} */
function scrollerOf(element) {
  return element === document.documentElement ? (document.scrollingElement ?? element) : element;
}

/**
 * The visible part of a clipping box, and how far its content reaches before and after that.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
function describePort(element, style, box) {
  const isRoot = element === document.documentElement;
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } =
    scrollerOf(element);
  const { borderTopWidth, borderRightWidth, borderBottomWidth, borderLeftWidth } = style;
  const [top, right, bottom, left] = [
    borderTopWidth,
    borderRightWidth,
    borderBottomWidth,
    borderLeftWidth,
  ].map(parseFloat);
  const port = isRoot
    ? [0, 0, innerWidth, innerHeight]
    : [box.x + left, box.y + top, box.width - left - right, box.height - top - bottom];
  /** @param {number} offset @param {number} range @param {boolean} reversed */
  const around = (offset, range, reversed) =>
    reversed ? [range + offset, -offset] : [offset, range - offset];
  const flow = !isRoot && style.display.endsWith("flex") ? style.flexDirection : "";
  const { direction } = isRoot ? getComputedStyle(document.body ?? element) : style;
  const beyond = [
    ...around(
      scrollLeft,
      scrollWidth - clientWidth,
      (direction === "rtl") !== (flow === "row-reverse"),
    ),
    ...around(scrollTop, scrollHeight - clientHeight, flow === "column-reverse"),
  ];
  return { port: rounded(port), beyond: rounded(beyond) };
}

/** @type {WeakMap<Element, {setting: string, place: string}>} */
const lastPlaces = new WeakMap();

/**
 * What a script moves between two measurements in one setting is a marquee.
 * @param {Element} element
 */
function noteScriptedMotion(element) {
  if (!(element instanceof HTMLElement) || !element.hasAttribute("style")) return;
  const { transform, left, marginLeft } = element.style;
  const now = {
    setting: `${innerWidth} ${innerHeight} ${currentScale}`,
    place: transform + left + marginLeft,
  };
  const last = lastPlaces.get(element);
  if (last?.setting === now.setting && last.place !== now.place) movingElements.add(element);
  lastPlaces.set(element, now);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {string[]} traits
 */
function addPlacementTraits(element, style, traits) {
  noteScriptedMotion(element);
  const { position, transform, display } = style;
  if (position !== "static") traits.push(position);
  if (position !== "static" && Number(style.zIndex) < 0) traits.push("sunk");
  if (position === "relative" && (style.top !== "0px" || style.left !== "0px"))
    traits.push("nudged");
  if (style.margin.includes("-")) traits.push("pulled");
  if (display === "inline" || display === "contents") traits.push("inline");
  else if (display.startsWith("inline")) traits.push("inline-block");
  const transformed = transform !== "none" || style.translate !== "none";
  if (transformed || style.filter !== "none" || style.backdropFilter !== "none")
    traits.push("anchors-fixed");
  else if (
    style.willChange.includes("transform") ||
    /layout|paint|strict|content/.test(style.contain)
  )
    traits.push("anchors-fixed");
  if (transformed) traits.push("transformed");
  const turned = transform !== "none" && Math.abs(new DOMMatrix(transform).b) > 0.01;
  if (turned || style.rotate !== "none" || style.writingMode !== "horizontal-tb")
    traits.push("turned");
  if (movingElements.has(element) || element.localName === "marquee") traits.push("moving");
  if (style.pointerEvents === "none") traits.push("untouchable");
  if (position !== "static" && element.matches(":modal")) traits.push("modal", "top-layer");
  if (position !== "static" && element.matches(":popover-open")) traits.push("top-layer");
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {string[]} traits
 */
function addPaintTraits(style, box, traits) {
  const opacity = Number(style.opacity);
  const fill = alphaOf(style.backgroundColor);
  if (opacity < 0.05) traits.push("transparent");
  else if (opacity < 0.35) traits.push("faint");
  if (style.visibility !== "visible") traits.push("invisible");
  if (fill * opacity > 0.85) traits.push("opaque");
  if (fill > 0.02) traits.push("filled");
  if (style.backgroundImage !== "none") traits.push("pictured");
  if (style.borderBottomWidth !== "0px" && style.borderRightWidth !== "0px")
    if (alphaOf(style.borderBottomColor) > 0.02) traits.push("bordered");
  const isOutOfFlow = style.position === "absolute" || style.position === "fixed";
  if (isOutOfFlow && style.boxShadow !== "none") traits.push("raised");
  const clippedAway = /^inset\((50|100)%|^circle\(0|^polygon\(0px 0px, 0px 0px/.test(
    style.clipPath,
  );
  const rect = isOutOfFlow && /^rect\((.*)px, (.*)px, (.*)px, (.*)px\)/.exec(style.clip);
  if (clippedAway || (rect && Number(rect[3]) - Number(rect[1]) <= 1))
    traits.push("transparent", "untouchable");
  if (box.width * box.height > 0 && style.maskImage !== "none") traits.push("fades");
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {string[]} traits
 */
function addOverflowTraits(element, style, traits) {
  if (style.textOverflow !== "clip" && !/flex|grid/.test(style.display)) traits.push("ellipsis");
  if (style.webkitLineClamp !== "none") traits.push("clamped");
  const after = getComputedStyle(element, "::after");
  if (after.content !== "none" && /gradient|…|\.\.\./.test(after.backgroundImage + after.content))
    traits.push("fades");
}

/**
 * @param {Element} element
 * @param {string[]} traits
 */
function addMeaningTraits(element, traits) {
  if (MEDIA_TAGS.has(element.localName)) traits.push("media");
  if (element.matches(BUTTON)) traits.push("button");
  else if (element.matches("a[href]")) traits.push("link");
  else if (FIELD_TAGS.has(element.localName)) traits.push("field");
  if (element.matches(SUBMIT)) traits.push("submits");
  if (!element.hasAttributes()) return;
  if (element.matches("[aria-hidden=true], [inert]")) traits.push("withdrawn");
  if (element.matches("[aria-modal=true]")) traits.push("modal");
  if (element.matches("[aria-expanded=false]")) traits.push("expands");
  if (element instanceof HTMLImageElement && element.complete && element.naturalWidth === 0)
    if (element.currentSrc.startsWith(`${location.origin}/`)) traits.push("broken");
}

/**
 * @param {string} text
 * @returns {number[]} how many ems its glyphs reach above and below the baseline
 */
function guessExtent(text) {
  if (!/[\p{L}\p{N}]/u.test(text)) return [0.5, -0.2];
  if (/[\u0530-\u1fff\u2e80-\ud7ff]/.test(text)) return [0.82, 0.1];
  return [0.72, /[gjpqy]/.test(text) ? 0.2 : 0];
}

const textRange = new Range();

/**
 * The boxes of a text's glyphs, line by line. A line's own box includes the font's spacing, which
 * may be cut or overlapped unseen.
 * @param {Text} text
 * @param {CSSStyleDeclaration} style
 * @returns {number[][]}
 */
function measureInk(text, style) {
  const size = parseFloat(style.fontSize);
  // Where spaces are kept, the one at which a line wraps hangs past its end.
  const hang = style.whiteSpace === "pre-wrap" ? size * 0.6 : 0;
  const { data } = text;
  const start = data.length - data.trimStart().length;
  textRange.setStart(text, start);
  textRange.setEnd(text, data.trimEnd().length);
  const [ascent, descent] = guessExtent(data).map((ems) => ems * size);
  return [...textRange.getClientRects()]
    .filter((line) => line.width > 1 && line.height > 1)
    .map((line, index, all) => {
      const width = Math.max(1, line.width - (index < all.length - 1 ? hang : 0));
      const baseline = line.y + line.height * 0.79;
      const top = Math.max(line.y, baseline - ascent);
      return rounded([line.x, top, width, Math.min(line.bottom, baseline + descent) - top]);
    });
}

/** @type {OffscreenCanvasRenderingContext2D | null} */
let ruler = null;

/**
 * The browser draws these labels itself, with no text node to measure.
 * @param {HTMLInputElement} input
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @returns {number[]}
 */
function measureInputLabel(input, style, box) {
  ruler ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d")
  );
  ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const { width } = ruler.measureText(input.value);
  const height = parseFloat(style.fontSize) * 0.8;
  const left = Math.max(input.clientLeft + parseFloat(style.paddingLeft), (box.width - width) / 2);
  return rounded([box.x + left, box.y + (box.height - height) / 2, width, height]);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {number} how many times wider than it should be an image is drawn
 */
function measureStretch(element, style) {
  if (!(element instanceof HTMLImageElement) || style.objectFit !== "fill") return 1;
  const { naturalWidth, naturalHeight, currentSrc } = element;
  if (Math.min(naturalWidth, naturalHeight) < 16 || /\.svg|^data:image\/svg/.test(currentSrc))
    return 1;
  return element.clientWidth / element.clientHeight / (naturalWidth / naturalHeight) || 1;
}

/**
 * @param {Element} element
 * @param {number} parent
 * @param {string} backdrop the colour behind it
 * @param {Record<string, unknown>[]} shapes
 */
function collectShape(element, parent, backdrop, shapes) {
  const style = getComputedStyle(element);
  if (style.display === "none" || shapes.length >= MOST_SHAPES) return;
  if (style.display !== "contents" && !element.checkVisibility({ contentVisibilityAuto: true }))
    return;
  const box = element.getBoundingClientRect();
  /** @type {string[]} */
  const traits = [];
  addPlacementTraits(element, style, traits);
  addPaintTraits(style, box, traits);
  addMeaningTraits(element, traits);
  const fill = traits.includes("filled") ? style.backgroundColor : null;
  if (fill === backdrop && !traits.includes("bordered") && style.boxShadow === "none")
    traits.push("blended");
  const isLeaf = MEDIA_TAGS.has(element.localName) || FIELD_TAGS.has(element.localName);
  const names = ["role", "aria-roledescription", "class", "id"].map((name) =>
    element.getAttribute(name),
  );
  /** @type {Record<string, unknown>} */
  const shape = {
    ref: roadbook.refOf(element),
    parent,
    tag: element.localName,
    label: labelOf(element),
    names: names.filter(Boolean).join(" ") || undefined,
    box: rounded([box.x, box.y, box.width, box.height]),
  };
  const index = shapes.push(shape) - 1;
  const hasInputLabel = element instanceof HTMLInputElement && traits.includes("button");
  const overflow = hasInputLabel ? ["hidden", "hidden"] : overflowOf(element, style);
  if ((!isLeaf || hasInputLabel) && overflow.some((value) => value !== "visible")) {
    traits.push(`${overflow[0]}-x`, `${overflow[1]}-y`);
    addOverflowTraits(element, style, traits);
    Object.assign(shape, describePort(element, style, box));
  }
  if (traits.includes("button") || traits.includes("link") || isLeaf)
    shape.title = TITLES.map((name) => element.getAttribute(name)).find(Boolean);
  if (element.localName === "img") shape.stretch = measureStretch(element, style);

  let words = hasInputLabel ? element.value : "";
  const lines = hasInputLabel && words ? [measureInputLabel(element, style, box)] : [];
  const showsChildren = !isLeaf && style.contentVisibility !== "hidden";
  const isClosed = element instanceof HTMLDetailsElement && !element.open;
  for (const child of showsChildren ? flatChildren(element) : []) {
    if (child instanceof Element) collectShape(child, index, fill ?? backdrop, shapes);
    else if (child instanceof Text && !isClosed && child.data.trim()) {
      words += ` ${child.data}`;
      lines.push(...measureInk(child, style));
    }
  }
  if (lines.length > 0) {
    const ink = alphaOf(style.webkitTextFillColor);
    if (ink < 0.35 && style.backgroundClip !== "text") traits.push("faint");
    Object.assign(shape, { text: words.trim(), lines, font: parseFloat(style.fontSize) });
  }
  shape.traits = traits.join(" ");
}

/** @returns {string[]} the page's own stylesheets that it could not load */
function listFailedStylesheets() {
  const links = /** @type {NodeListOf<HTMLLinkElement>} */ (
    document.querySelectorAll("link[rel=stylesheet]")
  );
  return [...links]
    .filter(({ href }) => href.startsWith(`${location.origin}/`))
    .filter(({ href }) => {
      const [timing] = /** @type {PerformanceResourceTiming[]} */ (
        performance.getEntriesByName(href)
      );
      return timing?.responseStatus >= 400;
    })
    .map(({ href }) => new URL(href).pathname);
}

/** @returns {string} JSON, which crosses to C much faster than an object does */
roadbook.auditLayout = () => {
  freezeAnimations();
  /** @type {Record<string, unknown>[]} */
  const shapes = [];
  collectShape(document.documentElement, -1, "rgb(255, 255, 255)", shapes);
  const across = [0.5, 0.03, 0.97].map((share) => share * innerWidth);
  const spots = [
    ...across.map((x) => [x, innerHeight / 2]),
    ...shapes
      .filter(
        ({ traits, names }) => /(^| )fixed/.test(`${traits}`) || /dialog|modal/.test(`${names}`),
      )
      .slice(-MOST_LAYERS)
      .map(({ box }) => /** @type {number[]} */ (box))
      .map(([x, y, width, height]) => [
        x + width / 2,
        (Math.max(y, 0) + Math.min(y + height, innerHeight)) / 2,
      ]),
  ];
  return JSON.stringify({
    shapes,
    width: innerWidth,
    height: innerHeight,
    truncated: shapes.length >= MOST_SHAPES,
    stacks: spots.map(([x, y]) => stackAt(x, y)),
    hides_submit: [...document.querySelectorAll(SUBMIT)].some(
      (button) =>
        !button.checkVisibility({ visibilityProperty: true }) &&
        button.closest("form")?.checkVisibility(),
    ),
    failed_stylesheets: listFailedStylesheets(),
  });
};
