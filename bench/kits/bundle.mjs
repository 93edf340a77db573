// node bundle.mjs KIT FOLDER writes KIT.js and KIT.css there.
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { build } from "esbuild";

const [kit, folder] = process.argv.slice(2);
const worker = { "monaco-worker": "monaco-editor/esm/vs/editor/editor.worker.js" };
await build({
  entryPoints: { [kit]: `./src/${kit}`, ...(kit === "editors" && worker) },
  resolveExtensions: [".jsx", ".mjs", ".js", ".json"],
  outdir: folder,
  bundle: true,
  minify: true,
  jsx: "automatic",
  loader: { ".ttf": "dataurl" },
  define: { "process.env.NODE_ENV": '"production"', global: "window" },
  logLevel: "error",
});
if (kit === "radix") {
  const css = execFileSync("npx", ["tailwindcss", "--minify", "--content", "src/radix.jsx"]);
  appendFileSync(`${folder}/radix.css`, css);
}
