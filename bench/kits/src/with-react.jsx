import { useEffect, useRef, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { page, store } from "./store.mjs";

/** Draws the page with a kit's frame, and its component for each kind of block. */
export function start(Frame, blocks) {
  let version = 0;
  const subscribe = (notify) => {
    store.changed = () => notify(++version);
    return () => {};
  };
  function App() {
    useSyncExternalStore(subscribe, () => version);
    return (
      <Frame>
        {page.blocks.map((block, index) => {
          const Block = blocks[block.kind];
          return <Block key={index} {...block} />;
        })}
      </Frame>
    );
  }
  createRoot(document.getElementById("app")).render(<App />);
}

/** Hosts an editor that is no React component. */
export function Editor({ mount, field }) {
  const host = useRef();
  useEffect(() => void mount(host.current, field, (text) => store.set(field.name, text)), []);
  return <div ref={host} style={{ width: "100%" }} />;
}
