// Runs among the page's own scripts, before them, to see what only they can: timers and IndexedDB
// transactions. It answers settle.js, which lives in an isolated world, through DOM events.
(() => {
  const installed = Symbol.for("roadbook.watch");
  if (installed in window) return;
  Object.defineProperty(window, installed, { value: true });

  const IDLE_TIMER_MS = 1000;
  const DRAIN_TIMER_MS = 2000;
  // A site that has fired this often with no input in between stays a clock across inputs.
  const LASTING_REPEATS = 5;
  const MOST_CLOCKS = 20;

  /**
   * @typedef {object} Site
   * @property {number} fired
   * @property {number} since
   * @property {string} code its delay and the start of its callback
   * @property {boolean} telling the code tells it from other timers
   */
  /**
   * @typedef {object} Timer
   * @property {number} delay
   * @property {number} armed
   * @property {boolean} afterInput
   * @property {boolean} isInterval
   * @property {boolean} ticks it was armed by its own last round
   * @property {Site} site
   * @property {number} repeats how often its site had fired when it was armed
   */

  const now = performance.now.bind(performance);
  const { parse, stringify } = JSON;
  /** @type {Map<unknown, Timer>} */
  const timers = new Map();
  /** @type {Map<string, Site>} */
  const sites = new Map();
  /** @type {Timer | null} */
  let firing = null;
  /** @type {Set<string>} */
  const clocks = new Set();
  let hadInput = false;
  let transactions = 0;
  let stored = false;

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(original: Function, self: any, args: any[]) => unknown} call
   */
  function wrap(owner, name, call) {
    if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply: call });
  }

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
    const site = sites.get(key) ?? { fired: 0, since: now(), code, telling };
    sites.set(key, site);
    return site;
  }

  /**
   * @param {Function} original
   * @param {any[]} args
   * @param {boolean} isInterval
   * @returns {unknown}
   */
  function watchTimer(original, args, isInterval) {
    const [callback, wait, ...rest] = args;
    const delay = Number(wait) || 0;
    if (typeof callback !== "function" || delay > DRAIN_TIMER_MS) {
      return Reflect.apply(original, window, args);
    }
    const site = siteOf(callback, delay);
    /** @param {unknown[]} passed */
    const fire = (...passed) => {
      site.fired++;
      if (isInterval) timer.repeats++;
      else timers.delete(id);
      firing = timer;
      try {
        Reflect.apply(callback, window, passed);
      } finally {
        firing = null;
      }
    };
    const id = Reflect.apply(original, window, [fire, wait, ...rest]);
    // A debounced answer to a resize is no clock, however often the audit resizes.
    const repeats = isInterval || window.event?.type === "resize" ? 0 : site.fired;
    const ticks = firing?.site === site;
    /** @type {Timer} */
    const timer = { delay, armed: now(), afterInput: hadInput, isInterval, ticks, site, repeats };
    if (ticks && site.telling && timer.armed - site.since >= IDLE_TIMER_MS) clocks.add(site.code);
    timers.set(id, timer);
    return id;
  }

  /**
   * Clocks and polling do not count. But their first rounds may be what fills the page, so the
   * judge sits those out.
   * @param {Timer} timer
   * @param {string} purpose
   * @returns {boolean}
   */
  function counts(timer, purpose) {
    if (purpose === "drain" ? !timer.afterInput : timer.delay > IDLE_TIMER_MS) return false;
    if (timer.isInterval) {
      const young = timer.repeats === 0 || now() - timer.armed < IDLE_TIMER_MS;
      return young && (purpose === "judge" || timer.afterInput);
    }
    const young = timer.armed - timer.site.since < IDLE_TIMER_MS;
    if (timer.ticks && !young) return false;
    return timer.repeats < 2 || (young && purpose === "judge");
  }

  /**
   * A framework may give all timers the same code, so one that an input has started still counts.
   * @param {Timer} timer
   * @param {string[]} known
   * @returns {boolean}
   */
  function isKnownClock({ site, ticks, isInterval, afterInput }, known) {
    return site.telling && known.includes(site.code) && (ticks || isInterval || !afterInput);
  }

  /** @returns {string[]} on an idle page, the short timers that are left are its clocks */
  function listTicking() {
    const short = [...timers.values()].filter((it) => it.delay <= IDLE_TIMER_MS && it.site.telling);
    return [...new Set(short.map(({ site }) => site.code))].slice(0, MOST_CLOCKS);
  }

  /**
   * @param {{purpose: string, known: string[]}} question
   * @returns {string | null}
   */
  function findPending({ purpose, known }) {
    if (transactions > 0) return "an IndexedDB transaction is open";
    for (const timer of timers.values()) {
      if (counts(timer, purpose) && !isKnownClock(timer, known))
        return `a timer of ${timer.delay} ms is pending`;
    }
    return null;
  }

  /**
   * @param {EventTarget} work
   * @param {string[]} endings
   */
  function watchStorage(work, endings) {
    let open = true;
    transactions++;
    for (const ending of endings) {
      work.addEventListener(ending, () => {
        if (open) transactions--;
        open = false;
      });
    }
  }

  wrap(window, "setTimeout", (original, _, args) => watchTimer(original, args, false));
  wrap(window, "setInterval", (original, _, args) => watchTimer(original, args, true));
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (original, _, args) => {
      timers.delete(args[0]);
      return Reflect.apply(original, window, args);
    });
  }
  wrap(IDBDatabase.prototype, "transaction", (original, self, args) => {
    const transaction = Reflect.apply(original, self, args);
    stored ||= hadInput && transaction.mode === "readwrite";
    watchStorage(transaction, ["complete", "abort"]);
    return transaction;
  });
  wrap(IDBFactory.prototype, "open", (original, self, args) => {
    const request = Reflect.apply(original, self, args);
    watchStorage(request, ["success", "error", "blocked"]);
    return request;
  });
  // The browser may report no end for a response whose body nobody reads.
  wrap(window, "fetch", (original, self, args) =>
    Reflect.apply(original, self, args).then((/** @type {Response} */ response) => {
      if (!/stream/.test(response.headers.get("content-type") ?? "")) {
        response.clone().body?.pipeTo(new WritableStream()).catch(Boolean);
      }
      return response;
    }),
  );
  // What a person can see must be readable, so no shadow root stays closed.
  wrap(Element.prototype, "attachShadow", (original, self, [init]) =>
    Reflect.apply(original, self, [{ ...init, mode: "open" }]),
  );

  function noteInput() {
    hadInput = true;
    for (const [key, site] of sites) if (site.fired < LASTING_REPEATS) sites.delete(key);
  }
  /** @param {Event} question */
  function answer(question) {
    const pending = findPending(parse(/** @type {CustomEvent} */ (question).detail));
    const ticking = listTicking();
    dispatchEvent(
      new CustomEvent("roadbook:answer", {
        detail: stringify({ pending, stored, ticking, clocks: [...clocks].slice(0, MOST_CLOCKS) }),
      }),
    );
  }
  function listen() {
    for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, noteInput, true);
    addEventListener("roadbook:question", answer);
  }
  listen();
  // document.open() and write() drop every listener of the window.
  for (const name of ["open", "write"]) {
    wrap(Document.prototype, name, (original, self, args) => {
      const result = Reflect.apply(original, self, args);
      listen();
      return result;
    });
  }
})();
