import Quill from "quill";
import "quill/dist/quill.snow.css";

/**
 * @param {HTMLElement} host
 * @param {{value: string, prompt?: string}} field
 * @param {(text: string) => void} onChange
 */
export function mountQuill(host, field, onChange) {
  const box = host.appendChild(document.createElement("div"));
  const quill = new Quill(box, { theme: "snow", placeholder: field.prompt });
  quill.setText(field.value);
  quill.on("text-change", () => onChange(quill.getText().replace(/\n$/, "")));
}
