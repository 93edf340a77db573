// Whether anything listens to a control yet. A page that the server drew gets its handlers later.

const PRESS_TYPES = ["click", "dblclick", "contextmenu", "change", "submit"].concat([
  "mousedown",
  "mouseup",
  "pointerdown",
  "pointerup",
]);
const TYPING_TYPES = ["input", "change", "keydown", "keyup", "keypress", "submit"];
const INPUT_TYPES = new Set([...PRESS_TYPES, ...TYPING_TYPES]);
const WORKS_UNSCRIPTED =
  "a[href]:not([href='#'], [href='']), summary, [popovertarget], [commandfor], " +
  "form:is([action], [method]) :is(input, select, textarea, label, button):not([type=button])";
const FIELDS = "input:not([type=button], [type=submit]), select, textarea, label";

const LATE_SCRIPT_MS = 5000;
// What listens to the whole document may be the control's handler, or only analytics.
const LATE_SCRIPT_IF_DELEGATED_MS = 2000;

const listeners = {
  /** @type {WeakSet<EventTarget>} */
  holders: new WeakSet(),
  /** Waits now sit out the timers of up to this length that may bring listeners. */
  awaitedMs: 0,
  /** They are sat out once in a document. */
  wereAwaited: false,
};

afterEach(EventTarget.prototype, "addEventListener", (self, [type]) => {
  if (INPUT_TYPES.has(type)) listeners.holders.add(self ?? window);
});

/**
 * @param {any} target
 * @returns {boolean}
 */
function isListening(target) {
  if (listeners.holders.has(target) || target.matches?.(WORKS_UNSCRIPTED)) return true;
  return [...INPUT_TYPES].some((type) => target[`on${type}`]);
}

/**
 * A plain field needs no listener of its own if the button that reads it has one.
 * @param {any[]} path from the control outwards
 * @returns {boolean}
 */
function isListenedTo(path) {
  if (path.some(isListening)) return true;
  if (!path[0].matches(FIELDS)) return false;
  const group = path.find((holder) => holder.querySelector?.("button"));
  return Boolean(group) && [...group.querySelectorAll("button")].some(isListening);
}

/**
 * @param {Event} probe dispatched at a control that is about to be pressed
 * @returns {boolean} whether the press should wait
 */
function awaitsListener(probe) {
  const path = probe.composedPath();
  const elements = path.filter((holder) => holder !== document && holder !== window);
  if (listeners.wereAwaited || isListenedTo(elements)) return false;
  const isDelegated = path.some(isListening);
  const longest = isDelegated ? LATE_SCRIPT_IF_DELEGATED_MS : LATE_SCRIPT_MS;
  listeners.wereAwaited = [...timers.values()].some(
    (timer) => !(isDelegated && timer.afterInput) && mayBringListeners(timer, longest),
  );
  if (listeners.wereAwaited) listeners.awaitedMs = longest;
  return listeners.wereAwaited;
}
