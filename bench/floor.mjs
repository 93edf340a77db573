// node bench/floor.mjs FLOW: the flows of bench/speed in bare CDP, waiting for nothing but each
// target. It checks no more than that, so no tool that drives this browser can be much faster.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";

const { BENCH_BROWSER, BENCH_URL, BENCH_COUNT, APP_PASSWORD } = process.env;
const PATIENCE_MS = 60000;

// A step is [verb, address or selector, text]. "click" and "see" take an element that holds the text.
const FLOWS = {
  demo: (unique) => [
    ["open", "/"],
    ["fill", "form input", unique],
    ["click", "button", "Add task"],
    ["see", "li", unique],
    ["open", "/"],
    ["see", "li", unique],
  ],
  gitea: (unique) => [
    ["open", "/"],
    ["click", "a", "Register"],
    ["fill", "#user_name", `u${unique}`],
    ["fill", "#email", `${unique}@example.test`],
    ["fill", "#password", APP_PASSWORD],
    ["fill", "#retype", APP_PASSWORD],
    ["click", "button", "Register Account"],
    ["see", ".flash-success"],
    ["open", "/repo/create"],
    ["fill", "#repo_name", "road"],
    ["click", "button", "Create Repository"],
    ["click", "a[href$='/road/issues']"],
    ["click", "a", "New Issue"],
    ["fill", "#issue_title", `Crash in ${unique}`],
    ["click", "button", "Create Issue"],
    ["fill", "#comment-form textarea", `Seen again in ${unique}`],
    ["click", "#comment-button:enabled"],
    ["see", ".comment p", "Seen again"],
    ["click", "#status-button"],
    ["see", ".event", "closed this issue"],
    ["open", `/u${unique}/road/issues/1`],
    ["see", "button", "Reopen"],
    ["open", `/u${unique}/road/issues?state=closed`],
    ["see", "#issue-list a", unique],
  ],
  django: (unique) => [
    ["open", "/admin/"],
    ["fill", "#id_username", "admin"],
    ["fill", "#id_password", APP_PASSWORD],
    ["click", "[type=submit]"],
    ["see", "#user-tools"],
    ["open", "/admin/auth/user/"],
    ["click", "a", "user042"],
    ["fill", "#id_first_name", `Ada ${unique}`],
    ["click", "[name=_save]"],
    ["see", ".success"],
    ["open", "/admin/auth/user/?q=user04"],
    ["see", "td", unique],
  ],
  jupyterlab: (unique) => [
    ["open", "/lab?reset"],
    ["click", ".jp-LauncherCard", "Text File"],
    ["fill", ".cm-content", `Written in ${unique}`],
    ["save"],
    ["fill", "dialog input[placeholder]", `note-${unique}.txt`],
    ["click", "button", "Rename and Save"],
    ["see", "[role=tab]:not(.jp-mod-dirty)", unique],
    ["open", `/lab/tree/note-${unique}.txt?reset`],
    ["see", "[role=tab]", unique],
  ],
};

/** Runs in the page. Resolves with the middle of the element, once a click there would reach it. */
async function awaitTarget(selector, text, patience) {
  for (const end = Date.now() + patience; Date.now() < end; ) {
    const candidates =
      document.readyState === "complete" ? document.querySelectorAll(selector) : [];
    for (const element of candidates) {
      if (!element.textContent.includes(text) || !element.checkVisibility()) continue;
      element.scrollIntoViewIfNeeded();
      const box = element.getBoundingClientRect();
      const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      if (element.contains(document.elementFromPoint(point.x, point.y))) return point;
    }
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return null;
}

const profile = mkdtempSync(`${tmpdir()}/floor-`);
const flags = [
  ...["--headless", "--no-sandbox", "--remote-debugging-pipe"],
  ...["--disable-gpu", "--in-process-gpu", "--no-unsandboxed-zygote", "--window-size=1280,720"],
  ...["--enable-features=NetworkServiceInProcess2", "--disable-features=RenderDocument"],
  ...["--renderer-process-limit=1", "--incognito", "--no-startup-window"],
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Starts a browser, and returns a function that sends it a command. */
function startBrowser(folder) {
  const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
  const options = { stdio, detached: true, env: { ...process.env, VK_ICD_FILENAMES: "none" } };
  const child = spawn(BENCH_BROWSER, [...flags, `--user-data-dir=${folder}`], options);
  process.on("exit", () => process.kill(-child.pid, "SIGKILL"));
  const waiting = [];
  let unread = "";
  child.stdio[4].on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop();
    for (const { id, result } of messages.map((text) => JSON.parse(text)))
      waiting[id - 1]?.(result);
  });
  return (method, params, sessionId) =>
    new Promise((resolve) => {
      const id = waiting.push(resolve);
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}

async function play([verb, where, text = ""], send) {
  const press = (key, code, modifiers) =>
    send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key,
      windowsVirtualKeyCode: code,
      modifiers,
    });
  if (verb === "open") return send("Page.navigate", { url: new URL(where, BENCH_URL).href });
  if (verb === "save") return press("s", 83, 2);
  const wish = JSON.stringify([where, verb === "fill" ? "" : text, PATIENCE_MS]);
  const question = {
    expression: `(${awaitTarget})(...${wish})`,
    awaitPromise: true,
    returnByValue: true,
  };
  let answer;
  // There is no answer from a document that goes away.
  while (!answer) answer = await send("Runtime.evaluate", question);
  if (!answer.result.value) throw new Error(`${where} never came`);
  if (verb === "see") return;
  for (const type of ["mousePressed", "mouseReleased"])
    await send("Input.dispatchMouseEvent", {
      type,
      ...answer.result.value,
      button: "left",
      clickCount: 1,
    });
  if (verb !== "fill") return;
  await press("a", 65, 2);
  return send("Input.insertText", { text });
}

let left = Number(BENCH_COUNT);
async function work(job) {
  const send = startBrowser(`${profile}/${job}`);
  while (left-- > 0) {
    const { browserContextId } = await send("Target.createBrowserContext");
    const { targetId } = await send("Target.createTarget", {
      url: "about:blank",
      browserContextId,
    });
    const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
    for (const step of FLOWS[process.argv[2]](Math.random().toString(36).slice(2, 10)))
      await play(step, (method, params) => send(method, params, sessionId));
    send("Target.disposeBrowserContext", { browserContextId });
  }
}

await Promise.all([0, 1].slice(0, left).map(work));
process.on("exit", () => rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
process.exit();
