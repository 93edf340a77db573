// The page's timers, and which of them a wait has to sit out.

const IDLE_TIMER_MS = 1000;
const DRAIN_TIMER_MS = 2000;
// The longest timer that a brief wait sits out, unless an input started it. The judge looks ahead
// past the others. The runner cannot, and leaves out only the period of most clocks.
const BRIEF_TIMER_MS = onlyLooks ? 100 : IDLE_TIMER_MS - 1;
// A site that has fired this often with no input in between stays a clock across inputs.
const LASTING_REPEATS = 5;
const MOST_CLOCKS = 20;

/**
 * @typedef {object} Site a place in the page's code that arms timers
 * @property {number} fired
 * @property {number} since
 * @property {string} code its delay and the start of its callback
 * @property {boolean} telling the code tells it from other timers
 */
/**
 * @typedef {object} Timer
 * @property {number} delay
 * @property {number} armed
 * @property {number} due
 * @property {boolean} afterInput
 * @property {boolean} isInterval
 * @property {boolean} ticks it was armed by its own last round
 * @property {Site} site
 * @property {number} repeats how often its site had fired when it was armed
 * @property {() => void} fire
 */

const realNow = performance.now.bind(performance);
/** How far a look-ahead has moved the page's clock. Once it has begun, only it fires timers. */
const pageClock = { skipped: 0, frozen: false };
const pageNow = () => realNow() + pageClock.skipped;
/** @type {Map<unknown, Timer>} */
const timers = new Map();
/** @type {Map<string, Site>} */
const sites = new Map();
/** @type {Timer | null} */
let firing = null;
/** @type {Set<string>} */
const clocks = new Set();
let lastInput = 0;

/**
 * @param {Function} callback
 * @param {number} delay
 * @returns {Site}
 */
function siteOf(callback, delay) {
  const source = Function.prototype.toString.call(callback);
  const code = `${delay} ms ${source.slice(0, 200).replace(/\s+/g, " ").trim()}`;
  // A promise's resolver says nothing of who sleeps, so more of the stack must.
  const telling = !source.includes("[native code]");
  // A timer that arms itself again is a clock, wherever its first round came from.
  if (firing?.site.code === code && telling) return firing.site;
  const depth = telling ? 5 : 9;
  const stack = String(new Error().stack).split("\n").slice(1, depth);
  const key = `${code} ${stack.slice(3).join()}`;
  const site = sites.get(key) ?? { fired: 0, since: pageNow(), code, telling };
  sites.set(key, site);
  return site;
}

/**
 * @param {Function} original
 * @param {any[]} args
 * @param {boolean} isInterval
 * @returns {unknown}
 */
function watchTimer(original, [handler, wait, ...rest], isInterval) {
  const callback = typeof handler === "function" ? handler : () => (0, eval)(handler);
  const delay = Math.max(wait | 0, 0);
  const site = siteOf(callback, delay);
  const fire = () => {
    site.fired++;
    timer.repeats += Number(isInterval);
    timer.due = pageNow() + delay;
    if (!isInterval) timers.delete(id);
    firing = timer;
    try {
      Reflect.apply(callback, window, rest);
    } finally {
      firing = null;
    }
  };
  const id = Reflect.apply(original, window, [() => pageClock.frozen || fire(), wait]);
  // A debounced answer to a resize is no clock, however often the audit resizes.
  const repeats = isInterval || window.event?.type === "resize" ? 0 : site.fired;
  const ticks = firing?.site === site;
  const afterInput = firing && ticks ? firing.afterInput : lastInput > 0;
  const armed = pageNow();
  /** @type {Timer} */
  const timer = {
    delay,
    armed,
    due: armed + delay,
    afterInput,
    isInterval,
    ticks,
    site,
    repeats,
    fire,
  };
  if (ticks && site.telling && armed - site.since >= IDLE_TIMER_MS) clocks.add(site.code);
  timers.set(id, timer);
  return id;
}

/**
 * Clocks and polling do not count. But their first rounds may be what fills the page, so a judge
 * that does not look ahead sits those out.
 * @param {Timer} timer
 * @param {boolean} sitsOutClocks
 * @returns {boolean}
 */
function isNoClockYet(timer, sitsOutClocks) {
  if (timer.isInterval) {
    const young = timer.repeats === 0 || pageNow() - timer.armed < IDLE_TIMER_MS;
    return young && (sitsOutClocks || timer.afterInput);
  }
  const young = timer.armed - timer.site.since < IDLE_TIMER_MS;
  if (timer.ticks && !young) return false;
  return timer.repeats < 2 || (young && sitsOutClocks);
}

/**
 * @param {Timer} timer
 * @param {number} longest
 * @returns {boolean} whether it may yet load the script that listens to the page's controls
 */
function mayBringListeners({ delay, isInterval, ticks, site }, longest) {
  return !ticks && !site.fired && delay <= (isInterval ? IDLE_TIMER_MS : longest);
}

/**
 * @param {Timer} timer
 * @param {Question} question
 * @returns {boolean}
 */
function isAwaited(timer, { purpose, unsent }) {
  const { delay, afterInput } = timer;
  if (purpose === "drain") {
    // An app may save on a clock of its own, which then has to come round once.
    const maySave = Boolean(unsent) && timer.due - delay < lastInput;
    return delay <= DRAIN_TIMER_MS && (maySave || (afterInput && isNoClockYet(timer, false)));
  }
  if (listeners.awaitedMs && mayBringListeners(timer, listeners.awaitedMs)) return true;
  const longest = purpose === "brief" && !afterInput ? BRIEF_TIMER_MS : IDLE_TIMER_MS;
  return delay <= longest && isNoClockYet(timer, onlyLooks && purpose === "full");
}

/**
 * A framework may give all timers the same code, so one that an input has started still counts.
 * @param {string[]} known the codes of the clocks that do not matter
 * @returns {Timer[]} the others
 */
function listTimers(known) {
  return [...timers.values()].filter(
    ({ site, ticks, isInterval, afterInput }) =>
      !(site.telling && known.includes(site.code) && (ticks || isInterval || !afterInput)),
  );
}

/** @returns {string[]} on an idle page, the short timers that are left are its clocks */
function listTicking() {
  const short = [...timers.values()].filter((it) => it.delay <= IDLE_TIMER_MS && it.site.telling);
  return [...new Set(short.map(({ site }) => site.code))].slice(0, MOST_CLOCKS);
}

function noteInput() {
  lastInput = pageNow();
  for (const [key, site] of sites) if (site.fired < LASTING_REPEATS) sites.delete(key);
}

wrap(window, "setTimeout", (original, _, args) => watchTimer(original, args, false));
wrap(window, "setInterval", (original, _, args) => watchTimer(original, args, true));
afterEach(window, "clearTimeout", (_, [id]) => timers.delete(Number(id)));
afterEach(window, "clearInterval", (_, [id]) => timers.delete(Number(id)));
