// Sockets, streams and workers: what the page asks of them, and what their messages put in it.

// A change this soon after a message is its doing, whatever else has happened.
const DRAWING_MS = 250;
const MOST_DELIVERED = 200;
// A new worker gets this long to speak or to make its first request.
const WORKER_START_MS = 300;

const feeds = {
  messages: 0,
  lastMessage: -Infinity,
  /** How many messages the page has sent, and when the last one. */
  questions: 0,
  lastQuestion: -Infinity,
  lastWorkerQuestion: -Infinity,
  /** @type {Set<string>} texts that messages have added */
  delivered: new Set(),
  /** @type {Map<object, number>} each worker, to when it started */
  workers: new Map(),
};

/** @param {Node} node */
function noteDelivered(node) {
  const texts = document.createNodeIterator(node, NodeFilter.SHOW_TEXT);
  for (let text; feeds.delivered.size < MOST_DELIVERED && (text = texts.nextNode()); ) {
    const words = text.nodeValue?.replace(/\s+/g, " ").trim();
    if (words) feeds.delivered.add(words.slice(0, 80).trim());
  }
}

/**
 * Messages may be drawn in batches, so later elements count too, until a request is answered.
 * @param {MutationRecord[]} records
 */
function noteDeliveries(records) {
  const isPrompt = realNow() - feeds.lastMessage <= DRAWING_MS;
  if (!isPrompt && feeds.lastMessage <= work.lastAnswer) return;
  for (const { type, target, addedNodes } of records)
    for (const node of type === "characterData" ? [target] : addedNodes)
      if (isPrompt || node instanceof Element) noteDelivered(node);
}

function noteQuestion() {
  feeds.questions++;
  feeds.lastQuestion = realNow();
}

/** @returns {boolean} */
function isWorkerStarting() {
  const silent = (/** @type {number} */ started) =>
    started > feeds.lastMessage && realNow() - started < WORKER_START_MS;
  return [...feeds.workers.values()].some(silent);
}

// Whatever takes a message reads its data, by any kind of listener and under any event name.
const messageData = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data") ?? {};
afterEach(messageData, "get", (event, _, data) => {
  // A page posts empty messages to itself to get a task.
  if (!data || event.source === window) return;
  if (feeds.messages++ === 0) observeFrom(document);
  feeds.lastMessage = realNow();
});
Object.defineProperty(MessageEvent.prototype, "data", messageData);

for (const name of /** @type {const} */ (["Worker", "SharedWorker"])) {
  if (!window[name]) continue;
  window[name] = new Proxy(/** @type {any} */ (window[name]), {
    construct(original, args, subclass) {
      const worker = Reflect.construct(original, args, subclass);
      feeds.workers.set(worker, realNow());
      return worker;
    },
  });
}
afterEach(Worker.prototype, "terminate", (worker) => feeds.workers.delete(worker));
afterEach(Worker.prototype, "postMessage", () => {
  noteQuestion();
  feeds.lastWorkerQuestion = realNow();
});
// Any message may be a write, so a look-ahead sends none.
wrap(WebSocket.prototype, "send", (original, self, args) => {
  noteQuestion();
  return pageClock.frozen ? undefined : Reflect.apply(original, self, args);
});
