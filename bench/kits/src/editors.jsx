import { javascript } from "@codemirror/lang-javascript";
import { basicSetup, EditorView } from "codemirror";
import CodeMirror from "codemirror5";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/javascript/javascript.js";
import * as Draft from "draft-js";
import "draft-js/dist/Draft.css";
import "monaco-editor/esm/vs/basic-languages/javascript/javascript.contribution.js";
import * as monaco from "monaco-editor/esm/vs/editor/edcore.main.js";
import { useState } from "react";
import "./plain.css";
import { mountProseMirror } from "./prosemirror.mjs";
import { mountQuill } from "./quill.mjs";
import { page, store, words } from "./store.mjs";
import { Editor, start } from "./with-react.jsx";

window.MonacoEnvironment = { getWorker: () => new Worker("/static/monaco-worker.js") };

function mountMonaco(host, { value }, onChange) {
  host.style.height = "120px";
  const editor = monaco.editor.create(host, { value, language: "javascript" });
  editor.onDidChangeModelContent(() => onChange(editor.getValue()));
}

function mountCodeMirror5(host, { value }, onChange) {
  const editor = CodeMirror(host, { value, lineNumbers: true, autoCloseBrackets: true });
  editor.setSize(null, 100);
  editor.on("change", () => onChange(editor.getValue()));
}

function mountCodeMirror6(host, { value }, onChange) {
  const listener = EditorView.updateListener.of(
    (update) => update.docChanged && onChange(update.state.doc.toString()),
  );
  new EditorView({ doc: value, parent: host, extensions: [basicSetup, javascript(), listener] });
}

function DraftEditor({ name, value }) {
  const [state, setState] = useState(() =>
    Draft.EditorState.createWithContent(Draft.ContentState.createFromText(value)),
  );
  const change = (next) => {
    setState(next);
    store.set(name, next.getCurrentContent().getPlainText());
  };
  return <Draft.Editor editorState={state} onChange={change} />;
}

const mounts = {
  monaco: mountMonaco,
  codemirror5: mountCodeMirror5,
  codemirror6: mountCodeMirror6,
  quill: mountQuill,
  prosemirror: mountProseMirror,
};

const Frame = ({ children }) => (
  <main className="content">
    <h1>{page.title}</h1>
    {children}
    {store.toast && <div className="corner">{store.toast}</div>}
  </main>
);

const Form = ({ fields }) => (
  <form className="fields" onSubmit={(event) => store.save(event)}>
    {fields.map((field) => (
      <div key={field.name}>
        <label>{field.label}</label>
        <div className="box">
          {field.name === "draft" ? (
            <DraftEditor {...field} />
          ) : (
            <Editor mount={mounts[field.name]} field={field} />
          )}
        </div>
      </div>
    ))}
    <button>{words.save}</button>
  </form>
);

start(Frame, { form: Form });
