// The page's half of the settle rule. main_world.js knows of timers and transactions.

const QUIET_POLL_MS = 8;
const QUIET_SLICE_MS = 100;
// Frames that are hidden or off the screen get no animation frames.
const FRAME_FALLBACK_MS = 60;
// The load event may change the page, but a hung image must not hold it for ever.
const LOAD_GRACE_MS = 2000;
// Longer ones are countdowns and decoration, like the bar of a toast.
const LONGEST_ANIMATION_MS = { act: 1000, judge: 5000 };

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function pauseFor(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @returns {Promise<unknown>} */
function nextFrame() {
  return Promise.race([new Promise(requestAnimationFrame), pauseFor(FRAME_FALLBACK_MS)]);
}

/** @typedef {{purpose: "act" | "judge" | "drain", known: string[]}} Question */

/**
 * @param {Question} question `known` are the clocks that are not waited for
 * @returns {{pending: string | null, stored: boolean, ticking?: string[]}}
 */
function askMainWorld(question) {
  let state = { pending: null, stored: false };
  /** @param {Event} answer */
  const take = (answer) => (state = JSON.parse(/** @type {CustomEvent} */ (answer).detail));
  addEventListener("roadbook:answer", take);
  dispatchEvent(new CustomEvent("roadbook:question", { detail: JSON.stringify(question) }));
  removeEventListener("roadbook:answer", take);
  return state;
}

/** @type {HTMLInputElement | null} */
let invalidField = null;
addEventListener(
  "invalid",
  (event) => (invalidField ??= /** @type {HTMLInputElement} */ (event.target)),
  true,
);

/**
 * Scripts test fields too, but only a refusal moves the focus to one.
 * @returns {string | undefined} why the browser has just not sent a form
 */
function takeRefusal() {
  const field = invalidField;
  invalidField = null;
  if (!field || field !== document.activeElement) return undefined;
  const name = field.labels?.[0]?.textContent?.trim() || field.name;
  return `"${name}": ${field.validationMessage}`;
}

/** @returns {boolean} */
function isStillLoading() {
  if (document.readyState === "complete") return false;
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const parsed = timing ? timing.domContentLoadedEventEnd : 1;
  return !parsed || performance.now() - parsed < LOAD_GRACE_MS;
}

/**
 * @param {number} longest
 * @returns {boolean}
 */
function isAnimating(longest) {
  return document.getAnimations().some((animation) => {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    return animation.playState === "running" && end <= longest;
  });
}

/**
 * @param {"act" | "judge"} purpose
 * @returns {string | null}
 */
function findPendingInDocument(purpose) {
  if (isStillLoading()) return "the document is still loading";
  if (isAnimating(LONGEST_ANIMATION_MS[purpose])) return "an animation is running";
  const busy = roadbook.findBusy();
  return busy && `it shows that it is loading (${busy})`;
}

/**
 * Resolves as soon as nothing is pending, or after a short while with what is.
 * @param {Question} question
 * @returns {Promise<{pending: string | null, stored: boolean, refusal?: string}>}
 */
roadbook.awaitQuiet = async (question) => {
  const { purpose } = question;
  const end = performance.now() + QUIET_SLICE_MS;
  // Lets the tasks run that the last input or response has queued.
  await pauseFor(0);
  for (;;) {
    const state = askMainWorld(question);
    if (purpose !== "drain") state.pending ??= findPendingInDocument(purpose);
    if (!state.pending || performance.now() > end) return { ...state, refusal: takeRefusal() };
    await pauseFor(QUIET_POLL_MS);
  }
};

/** @returns {string[]} */
roadbook.listClocks = () => askMainWorld({ purpose: "act", known: [] }).ticking ?? [];

/** @param {number} count */
roadbook.awaitFrames = async (count) => {
  for (let frame = 0; frame < count; frame++) await nextFrame();
};

/** @param {number} longest */
roadbook.awaitChange = async (longest) => {
  const { promise: changed, resolve } = Promise.withResolvers();
  const observer = new MutationObserver(resolve);
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.observe(document, everything);
  await Promise.race([changed, pauseFor(longest)]);
  observer.disconnect();
  await nextFrame();
};

/** @param {Record<string, Record<string, string>>} storageByOrigin */
roadbook.seedSessionStorage = (storageByOrigin) => {
  const items = storageByOrigin[location.origin];
  if (!items || sessionStorage.length > 0) return;
  for (const [key, value] of Object.entries(items)) sessionStorage.setItem(key, value);
};
