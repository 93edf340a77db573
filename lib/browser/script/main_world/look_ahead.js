// Runs the page's clock forward. The browser's own virtual time would do it for the whole renderer
// process, and so for the judge's next pages too; this ends with the document.

// Browsers stretch nested timers to this.
const SHORTEST_TIMER_MS = 4;
// After this much real time the browser is asked whether to go on.
const ADVANCE_SLICE_MS = 100;

// Wrapped from the start, since libraries keep a reference to them.
if (onlyLooks) {
  wrap(Performance.prototype, "now", pageNow);
  wrap(Date, "now", (original) => original() + Math.ceil(pageClock.skipped));
}
let lookAheadStart = 0;

// No timer stands for <meta http-equiv=refresh content="2; url=/done">, so one is added.
listenTo.call(window, "load", () => {
  const refresh = document.querySelector("meta[http-equiv=refresh i]");
  const seconds = parseFloat(refresh?.getAttribute("content") ?? "");
  if (onlyLooks && seconds >= 0)
    setTimeout(() => pageClock.frozen && location.reload(), Math.min(seconds, 3600) * 1000);
});

function freezeClock() {
  pageClock.frozen = true;
  lookAheadStart = pageNow();
  window.Date = new Proxy(Date, {
    construct: (original, args, subclass) =>
      Reflect.construct(original, args.length ? args : [original.now()], subclass),
  });
}

/** @returns {Promise<unknown>} once the promises and tasks that are queued have run */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  Reflect.apply(postToPort, port2, [null]);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

/**
 * Fires the timers in their order, and stops early after one that made a request or sent a message.
 * @param {{until: number, known: string[]}} wish `until` counts from the first call
 * @returns {Promise<{arrived: boolean, firedAt: number, asked?: boolean}>}
 */
async function advanceClock({ until, known }) {
  if (!pageClock.frozen) freezeClock();
  const end = lookAheadStart + until;
  const { requests } = work;
  const { questions } = feeds;
  let firedAt = 0;
  for (const slice = realNow() + ADVANCE_SLICE_MS; realNow() < slice; ) {
    const [next] = listTimers(known).sort((a, b) => a.due - b.due);
    if (!next || next.due > end) {
      pageClock.skipped += Math.max(end - pageNow(), 0);
      return { arrived: true, firedAt };
    }
    pageClock.skipped += Math.max(next.due - pageNow(), next.delay ? 0 : SHORTEST_TIMER_MS);
    firedAt = pageNow() - lookAheadStart;
    try {
      next.fire();
    } catch (error) {
      reportError(error);
    }
    await nextTask();
    if (feeds.questions !== questions) return { arrived: false, firedAt, asked: true };
    if (work.requests !== requests || work.transactions > 0) break;
  }
  return { arrived: false, firedAt };
}
