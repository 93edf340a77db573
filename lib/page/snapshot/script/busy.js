// Signs that a page is still loading.

const BUSY_MARKUP =
  "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])";
const BUSY_STYLING =
  "[class*=spin i], [class*=load i], [class*=skeleton i], [class*=shimmer i], .animate-pulse, [id*=spinner i], [id*=load i]";
const BUSY_NAME = /(^|[\s_-])(spin|spinner|loading|loader|preloader|skeleton|shimmer)([\s_-]|$)/i;
// These mean loading even where they are not animated.
const BUSY_SHAPE = /(^|\s)(spinner(-border|-grow)?|animate-pulse|\S*skeleton\S*)(\s|$)/i;
const BUSY_WORDS =
  /^\s*((loading|fetching|saving|please wait|wird geladen|chargement|cargando)[\p{L} ,]{0,30}(\.\.\.|…)|loading|please wait|(正在加载|加载中|载入中|请稍候|読み込み中)\p{L}{0,6}(\.\.\.|…+)?)\s*$/iu;

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isStyledBusy(element) {
  const names = `${element.getAttribute("class")} ${element.getAttribute("id")}`;
  if (element.matches("html, body, input")) return false;
  const endless = (/** @type {Animation} */ animation) =>
    animation.playState === "running" && animation.effect?.getTiming().iterations === Infinity;
  if (BUSY_NAME.test(names) && element.getAnimations({ subtree: true }).some(endless)) return true;
  if (!BUSY_SHAPE.test(names) || element.querySelector("input")) return false;
  // A small pulsing dot says that something is live.
  if (element.matches(".animate-pulse") && element.getBoundingClientRect().width < 40) return false;
  const text = element.textContent?.trim();
  return !text || BUSY_WORDS.test(text);
}

/** @returns {Element | undefined} */
function findBusyWords() {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let text; (text = /** @type {Text | null} */ (texts.nextNode())); ) {
    const holder = text.length < 120 && BUSY_WORDS.test(text.data) ? text.parentElement : null;
    // A bare "Loading" may be a link's name or a shipment's status.
    const isContent =
      !/\.\.\.|…/.test(text.data) && holder?.closest("a, th, dd, td:not(:only-child), label");
    if (holder && !isContent && BUSY_WORDS.test(holder.textContent ?? "") && seemsVisible(holder))
      return holder;
  }
  return undefined;
}

/** @returns {Element | undefined} */
function findBusyElement() {
  // A list that is still empty has no height, and is busy all the same.
  const marked = (/** @type {Element} */ element) =>
    element.ariaBusy === "true" ? element.checkVisibility() : seemsVisible(element);
  return (
    [...document.querySelectorAll(BUSY_MARKUP)].find(marked) ??
    [...document.querySelectorAll(BUSY_STYLING)].find(
      (it) => isStyledBusy(it) && seemsVisible(it),
    ) ??
    findBusyWords()
  );
}

/** @returns {string | null} */
roadbook.findBusy = () => {
  const busy = findBusyElement();
  if (!busy) return null;
  const text = busy.textContent?.trim() ?? "";
  return BUSY_WORDS.test(text) ? text : [busy.localName, ...busy.classList].join(".");
};
