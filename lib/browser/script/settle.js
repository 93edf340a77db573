// The page's half of the settle rule. main_world/ knows of timers and the page's other work.

const QUIET_POLL_MS = 8;
const QUIET_SLICE_MS = 100;
// Frames that are hidden or off the screen get no animation frames.
const FRAME_FALLBACK_MS = 60;
// No timer fires in a document that is sandboxed without scripts, as a mail is shown.
const TIMER_FALLBACK_MS = 20;
// The load event may change the page, but a hung image must not hold it for ever.
const LOAD_GRACE_MS = 2000;
// Longer ones are countdowns and decoration, like the bar of a toast.
const LONGEST_ANIMATION_MS = { runner: 1000, judge: 5000 };
// A transition of these moves nothing and hides nothing.
const MERE_PAINT = /color$|shadow$|^(fill|stroke|outline.*)$/;

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function pauseFor(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    AbortSignal.timeout(milliseconds + TIMER_FALLBACK_MS).addEventListener("abort", () =>
      resolve(),
    );
  });
}

/** @returns {Promise<unknown>} */
function nextFrame() {
  return Promise.race([new Promise(requestAnimationFrame), pauseFor(FRAME_FALLBACK_MS)]);
}

/**
 * @typedef {object} Question
 * @property {"brief" | "full" | "drain"} purpose
 * @property {"runner" | "judge"} asker
 * @property {string[]} known the clocks that are not waited for
 * @property {boolean} unsent no write has followed the last input, or carried what was typed
 */

let questionCount = 0;

/**
 * @param {string} name one of bridge.js's ANSWERS
 * @param {unknown} argument
 * @returns {Promise<any>} of null in a document that the main world's script did not reach
 */
function askMainWorld(name, argument) {
  const id = ++questionCount;
  return new Promise((resolve) => {
    /** @param {Event} answer */
    const take = (answer) => resolve(JSON.parse(/** @type {CustomEvent} */ (answer).detail));
    addEventListener(`roadbook:answer:${id}`, take, { once: true });
    const detail = JSON.stringify({ id, name, argument });
    if (dispatchEvent(new CustomEvent("roadbook:question", { detail, cancelable: true })))
      resolve(null);
  });
}

/**
 * @param {Element} control
 * @returns {boolean} whether nothing listens to it, while a script may be yet to come
 */
function isAwaitingListener(control) {
  return !control.dispatchEvent(new Event("roadbook:probe", { composed: true, cancelable: true }));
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
    if (animation instanceof CSSTransition && MERE_PAINT.test(animation.transitionProperty))
      return false;
    const end = Number(animation.effect?.getComputedTiming().endTime);
    return animation.playState === "running" && end <= longest;
  });
}

/**
 * @param {Question["asker"]} asker
 * @returns {string | null}
 */
function findPendingInDocument(asker) {
  if (isStillLoading()) return "the document is still loading";
  if (isAnimating(LONGEST_ANIMATION_MS[asker])) return "an animation is running";
  const busy = roadbook.findBusy();
  return busy && `it shows that it is loading (${busy})`;
}

/**
 * Resolves as soon as nothing is pending, or after a short while with what is.
 * @param {Question} question
 * @returns {Promise<{pending: string | null, stored: boolean, refusal?: string}>}
 */
roadbook.awaitQuiet = async (question) => {
  const end = performance.now() + QUIET_SLICE_MS;
  // Lets the tasks run that the last input or response has queued.
  await pauseFor(0);
  for (let stored = false; ; ) {
    const state = (await askMainWorld("pending", question)) ?? {};
    stored ||= state.stored;
    if (question.purpose !== "drain") state.pending ??= findPendingInDocument(question.asker);
    if (!state.pending || performance.now() > end)
      return { ...state, stored, refusal: takeRefusal() };
    await pauseFor(QUIET_POLL_MS);
  }
};

/** @returns {Promise<string[] | null>} */
roadbook.listClocks = () => askMainWorld("ticking", null);

/** @returns {Promise<boolean | null>} */
roadbook.isAsPressed = () => askMainWorld("isAsPressed", null);

/**
 * @param {string[]} known
 * @returns {Promise<object>} for outlook.c
 */
roadbook.outlook = async (known) => {
  const outlook = (await askMainWorld("outlook", known)) ?? {
    working: true,
    revision: performance.now(),
  };
  const media = /** @type {HTMLMediaElement[]} */ ([...document.querySelectorAll("video, audio")]);
  const animates = isAnimating(Number.MAX_VALUE);
  outlook.working ||=
    document.readyState !== "complete" ||
    animates ||
    media.some((it) => !it.paused) ||
    document.querySelector("meta[http-equiv=refresh i]") !== null;
  // These change what is seen with no mutation.
  const focus = document.activeElement && roadbook.refOf(document.activeElement);
  outlook.revision += [focus, scrollY, animates, document.readyState].join();
  return outlook;
};

/**
 * @param {{until: number, known: string[]}} wish
 * @returns {Promise<object>}
 */
roadbook.advance = async (wish) => (await askMainWorld("advance", wish)) ?? { arrived: true };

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

/** @param {Record<string, Record<string, Record<string, string>>>} storageByOrigin */
roadbook.seedStorage = (storageByOrigin) => {
  for (const [name, items] of Object.entries(storageByOrigin[location.origin] ?? {})) {
    const storage = name === "localStorage" ? localStorage : sessionStorage;
    if (storage.length > 0) continue;
    for (const [key, value] of Object.entries(items)) storage.setItem(key, value);
  }
};
