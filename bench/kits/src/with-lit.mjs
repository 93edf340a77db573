import { render } from "lit";
import { page, store } from "./store.mjs";

/**
 * Draws the page with a kit's frame, and its template for each kind of block.
 * @param {(content: unknown[]) => unknown} frame
 * @param {Record<string, (block: object) => unknown>} blocks
 */
export function start(frame, blocks) {
  const content = () => page.blocks.map((block) => blocks[block.kind](block));
  store.changed = () => render(frame(content()), document.getElementById("app"));
  store.changed();
}

const mounted = new WeakSet();

/**
 * A `ref` callback that sets an element up once it is in the document.
 * @param {(element: HTMLElement) => void} setUp
 */
export const once = (setUp) => (element) => {
  if (!element || mounted.has(element)) return;
  mounted.add(element);
  queueMicrotask(() => setUp(element));
};
