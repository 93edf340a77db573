// Answers settle.js, which lives in an isolated world, through DOM events.

/** @returns {boolean} whether work off the page's thread may yet turn the last input into a write */
function isPreparingWrite() {
  if (lastInput === 0 || realNow() - lastInput > DRAIN_TIMER_MS) return false;
  return work.promises > 0 || feeds.lastWorkerQuestion > Math.max(lastInput, feeds.lastMessage);
}

/**
 * @param {Question} question
 * @returns {string | null}
 */
function findPending(question) {
  if (work.transactions > 0) return "an IndexedDB transaction is open";
  if (pageClock.frozen) return null;
  if (onlyLooks && isWorkerStarting()) return "a worker is starting";
  if (question.purpose === "drain" && question.unsent && isPreparingWrite())
    return "it is working in the background";
  const timer = listTimers(question.known).find((it) => isAwaited(it, question));
  if (timer) return `a timer of ${timer.delay} ms is pending`;
  if (question.purpose !== "drain") listeners.awaitedMs = 0;
  return null;
}

/** @type {Record<string, (argument: any) => unknown>} */
const ANSWERS = {
  pending(question) {
    const { stored } = work;
    work.stored = false;
    return { pending: findPending(question), stored, clocks: [...clocks].slice(0, MOST_CLOCKS) };
  },
  ticking: listTicking,
  isAsPressed: () => readRevision() === revisionAtPress,
  outlook: (known) => ({
    revision: readRevision(),
    timerMs: listTimers(known).reduce((least, { due }) => Math.min(least, due - pageNow()), 1e9),
    tasks: work.started,
    working: work.promises + work.callbacks.size + work.transactions > 0,
    hasWorker: feeds.workers.size > 0,
    messages: feeds.messages,
    askedMs: feeds.lastQuestion > feeds.lastMessage ? realNow() - feeds.lastQuestion : undefined,
    delivered: [...feeds.delivered],
    failedAnswer: work.failedAnswer,
  }),
  advance: advanceClock,
};

/** @param {Event} question */
function answerQuestion(question) {
  const { id, name, argument } = parse(/** @type {CustomEvent} */ (question).detail);
  /** @param {unknown} value */
  const send = (value) =>
    dispatchEvent(new CustomEvent(`roadbook:answer:${id}`, { detail: stringify(value) }));
  const answer = ANSWERS[name](argument);
  if (answer instanceof NativePromise) answer.then(send);
  else send(answer);
  question.preventDefault();
}

/** @param {Event} probe */
function answerProbe(probe) {
  if (awaitsListener(probe)) probe.preventDefault();
}

function listenToQuestions() {
  for (const type of ["pointerdown", "keydown", "input"])
    listenTo.call(window, type, noteInput, true);
  listenTo.call(window, "pointerdown", notePress, true);
  listenTo.call(window, "roadbook:question", answerQuestion);
  listenTo.call(window, "roadbook:probe", answerProbe, true);
}
listenToQuestions();
// document.open() and write() drop every listener of the window.
afterEach(Document.prototype, "open", listenToQuestions);
afterEach(Document.prototype, "write", listenToQuestions);
