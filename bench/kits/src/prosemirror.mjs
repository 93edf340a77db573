import { exampleSetup } from "prosemirror-example-setup";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";
import "prosemirror-menu/style/menu.css";
import "prosemirror-example-setup/style/style.css";

/**
 * @param {HTMLElement} host
 * @param {{value: string}} field
 * @param {(text: string) => void} onChange
 */
export function mountProseMirror(host, field, onChange) {
  const paragraph = schema.node("paragraph", null, field.value ? schema.text(field.value) : null);
  const doc = schema.node("doc", null, paragraph);
  host.style.border = "1px solid #ccc";
  const view = new EditorView(host, {
    state: EditorState.create({ doc, plugins: exampleSetup({ schema, floatingMenu: false }) }),
    dispatchTransaction(transaction) {
      view.updateState(view.state.apply(transaction));
      onChange(view.state.doc.textBetween(0, view.state.doc.content.size, "\n"));
    },
  });
}
