// Work of the page that is neither a timer nor a request, and what its requests were answered.

// A failure is short. A longer answer is not parsed a second time.
const LONGEST_FAILURE = 65536;

const work = {
  /** Frames and tasks that the page has asked for. A long rendering is sliced into such tasks. */
  started: 0,
  requests: 0,
  lastAnswer: -Infinity,
  transactions: 0,
  promises: 0,
  /** @type {Set<string>} */
  callbacks: new Set(),
  stored: false,
  /** The address of the first answer that carried `errors`. */
  failedAnswer: "",
};

/**
 * @param {EventTarget} transaction
 * @param {string[]} endings
 */
function watchStorage(transaction, endings) {
  let open = true;
  work.transactions++;
  for (const ending of endings) {
    listenTo.call(transaction, ending, () => {
      if (open) work.transactions--;
      open = false;
    });
  }
}

afterEach(IDBDatabase.prototype, "transaction", (_self, _args, transaction) => {
  work.stored ||= lastInput > 0 && transaction.mode === "readwrite";
  watchStorage(transaction, ["complete", "abort"]);
});
afterEach(IDBFactory.prototype, "open", (_self, _args, request) =>
  watchStorage(request, ["success", "error", "blocked"]),
);

/**
 * @param {any} owner
 * @param {string[]} names its functions that work off the page's thread, and return a promise
 */
function watchPromises(owner, names) {
  for (const name of names) {
    wrap(owner, name, (original, self, args) => {
      const promise = Reflect.apply(original, self, args);
      work.promises++;
      return promise.finally(() => work.promises--);
    });
  }
}

const cryptography = window.SubtleCrypto?.prototype ?? {};
watchPromises(cryptography, Object.keys(cryptography));
watchPromises(WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]);
watchPromises(window.Cache?.prototype, ["match", "matchAll", "keys", "put"]);
watchPromises(Blob.prototype, ["text", "arrayBuffer", "bytes"]);
watchPromises(window, ["createImageBitmap"]);
const schedulers = Reflect.get(window, "Scheduler")?.prototype;
watchPromises(schedulers, ["postTask"]);
// A delayed task waits on a timer instead, which a look-ahead can fire.
wrap(schedulers, "postTask", async (original, self, [task, options]) => {
  if (options?.delay) await new NativePromise((resolve) => setTimeout(resolve, options.delay));
  return Reflect.apply(original, self, [
    task,
    { priority: options?.priority, signal: options?.signal },
  ]);
});

for (const kind of ["AnimationFrame", "IdleCallback"]) {
  wrap(window, `request${kind}`, (original, _, [callback, ...rest]) => {
    /** @param {unknown} time */
    const run = (time) => {
      work.callbacks.delete(kind + id);
      callback(typeof time === "number" ? time + pageClock.skipped : time);
    };
    const id = Reflect.apply(original, window, [run, ...rest]);
    work.started++;
    work.callbacks.add(kind + id);
    return id;
  });
  afterEach(window, `cancel${kind}`, (_, [id]) => work.callbacks.delete(kind + id));
}
const postToPort = MessagePort.prototype.postMessage;
afterEach(MessagePort.prototype, "postMessage", () => work.started++);

/**
 * GraphQL, and JSON:API, report a failure beside a good status: {"errors": [{"message": …}]}
 * @param {string} url
 * @param {any} body text, or parsed
 */
function noteAnswer(url, body) {
  const isText = typeof body === "string";
  if (isText && (body.length > LONGEST_FAILURE || !body.includes('"errors"'))) return;
  try {
    const { errors } = isText ? parse(body) : body;
    if (typeof errors === "object" && Object.keys(errors).length > 0) work.failedAnswer ||= url;
  } catch {
    // It is no JSON object, or has no errors.
  }
}

wrap(window, "fetch", (original, self, args) => {
  work.requests++;
  return Reflect.apply(original, self, args).then((/** @type {Response} */ response) => {
    work.lastAnswer = realNow();
    const type = response.headers.get("content-type") ?? "";
    // The browser may report no end for a response whose body nobody reads.
    if (/stream/.test(type)) return response;
    const copy = response.clone();
    const read =
      onlyLooks && /json/.test(type)
        ? copy.text().then((text) => noteAnswer(response.url, text))
        : copy.body?.pipeTo(new WritableStream());
    read?.catch(Boolean);
    return response;
  });
});
afterEach(XMLHttpRequest.prototype, "send", (request) => {
  work.requests++;
  if (!onlyLooks) return;
  listenTo.call(request, "load", () => {
    work.lastAnswer = realNow();
    noteAnswer(request.responseURL, request.response);
  });
});
