// Brings a row of a virtual list into being, by scrolling as a person would.

const MOST_MEASURED_TEXTS = 5000;
const LEAST_DRAWN_SHARE = 0.6;
const LONGEST_DRAWING_FRAMES = 12;

/**
 * @param {Element} scroller
 * @returns {boolean} whether its text takes up only a small part of the height that it scrolls over
 */
function drawsOnlySome(scroller) {
  if (scroller.scrollHeight < 2 * scroller.clientHeight || scroller.clientHeight < 40) return false;
  const scrolls = /auto|scroll|hidden/.test(getComputedStyle(scroller).overflowY);
  if (!scrolls && scroller !== document.scrollingElement) return false;
  const texts = document.createTreeWalker(scroller, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const edges = [];
  while (texts.nextNode()) {
    if (edges.length > MOST_MEASURED_TEXTS) return false;
    range.selectNode(texts.currentNode);
    const { top, bottom, height } = range.getBoundingClientRect();
    if (height > 0) edges.push(top, bottom);
  }
  const drawn = Math.max(...edges) - Math.min(...edges);
  return edges.length > 0 && drawn < LEAST_DRAWN_SHARE * scroller.scrollHeight;
}

/**
 * @param {HTMLElement} scroller
 * @param {number} top
 * @returns {Promise<boolean>} whether it drew other text
 */
async function scrollAndDraw(scroller, top) {
  const before = scroller.textContent;
  scroller.scrollTo({ top, behavior: "instant" });
  for (let frame = 0; frame < LONGEST_DRAWING_FRAMES; frame++) {
    await roadbook.awaitFrames(1);
    if (scroller.textContent !== before) return true;
  }
  return false;
}

/**
 * @param {{text: string, goesOn: boolean, longestMs: number}} wish
 * @returns {Promise<boolean | null>} null if every list is drawn in full
 */
roadbook.scrollUntilDrawn = async ({ text, goesOn, longestMs }) => {
  const end = performance.now() + longestMs;
  const words = text
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  const wanted = new RegExp(`(?<![a-z0-9])${words}(?![a-z0-9])`, "i");
  const lists = /** @type {HTMLElement[]} */ (
    [...document.querySelectorAll("*")].filter(drawsOnlySome)
  );
  for (const list of lists.reverse()) {
    const start = list.scrollTop;
    const step = 0.9 * list.clientHeight;
    let idle = 0;
    for (let top = goesOn ? start + step : 0; performance.now() < end && idle < 4; top += step) {
      idle = top === list.scrollTop || (await scrollAndDraw(list, top)) ? 0 : idle + 1;
      if (wanted.test(list.innerText)) return true;
      if (top + list.clientHeight >= list.scrollHeight) break;
    }
    list.scrollTo({ top: start, behavior: "instant" });
  }
  return lists.length > 0 ? false : null;
};
