// What real input cannot do to a form control, and hiding secrets from screenshots.

/** @typedef {{obstacle: string}} FieldObstacle */

/** @type {Animation[]} */
let concealments = [];

/**
 * Calls `use` with the control if it can still be used.
 * @template T
 * @param {number} ref
 * @param {(control: any) => T} use
 * @returns {T | FieldObstacle}
 */
function withControl(ref, use) {
  const control = roadbook.element(ref);
  if (!control?.isConnected) return { obstacle: "gone" };
  return control.matches(":disabled") ? { obstacle: "disabled" } : use(control);
}

/** @param {Element} control */
function announceChange(control) {
  control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {HTMLElement} control
 * @returns {{} | FieldObstacle}
 */
function takeFocus(control) {
  if (!control.matches(":focus-within")) control.focus();
  return control.matches(":focus-within") ? {} : { obstacle: "not taking the focus" };
}

/** @param {{ref: number}} wish */
roadbook.focus = ({ ref }) => withControl(ref, takeFocus);

/** @param {{ref: number}} wish */
roadbook.beginTyping = ({ ref }) =>
  withControl(ref, (field) => {
    if (field.readOnly) return { obstacle: "read-only" };
    // An editor's hidden textarea is empty whatever the editor holds.
    const focus = takeFocus(field);
    return { ...focus, value: field.value, empty: field.matches("input") && field.value === "" };
  });

/** @param {{ref: number}} wish */
roadbook.selectContent = ({ ref }) =>
  withControl(ref, (field) => {
    field.select?.();
    return {};
  });

/** @param {{ref: number}} wish */
roadbook.leave = ({ ref }) =>
  withControl(ref, (field) => {
    field.blur();
    return {};
  });

/** @param {{ref: number}} wish */
roadbook.readValue = ({ ref }) => withControl(ref, (field) => ({ value: field.value }));

/** @param {{ref: number}} wish */
roadbook.readContent = ({ ref }) =>
  withControl(ref, (field) => {
    if (field.isContentEditable) return { text: field.innerText };
    if (catchesKeys(field) || typeof field.value !== "string") return {};
    // A number field may go on showing "4,75" until it is left, having read it as 475 or 4.
    const read = field.getAttribute("aria-valuenow");
    if (read && [field.value.replace(/[.,]/g, ""), field.value.split(",")[0]].includes(read))
      return { text: read };
    // What a combobox proposes after the typed text stays selected.
    const { value, selectionStart: start, selectionEnd: end } = field;
    const completes = field.matches("[role=combobox], [aria-autocomplete], [list]");
    const proposes = completes && start > 0 && end === value.length;
    const focused = field.getRootNode().activeElement;
    return {
      text: proposes ? value.slice(0, start) : value,
      isFull: field.maxLength > 0 && value.length >= field.maxLength,
      hasPassedFocus: focused !== field && focused instanceof HTMLInputElement,
    };
  });

/**
 * An editor takes pasted text as it is. Text with no brackets, quotes or breaks is safe to insert.
 * @param {{ref: number, value: string}} wish
 */
roadbook.pasteIntoEditor = ({ ref, value }) =>
  withControl(ref, async (field) => {
    const isEditor = !field.matches("input, textarea") || catchesKeys(field);
    if (!isEditor || !/[[\](){}<>"'`\n]/.test(value)) return { taken: false };
    // An editor learns of the selection from an event that is still to come.
    await roadbook.awaitFrames(2);
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", value);
    const init = { clipboardData, bubbles: true, cancelable: true, composed: true };
    return { taken: !field.dispatchEvent(new ClipboardEvent("paste", init)) };
  });

/** @param {{ref: number, value: string}} wish */
roadbook.setValue = ({ ref, value }) =>
  withControl(ref, (field) => {
    if (field.readOnly) return { obstacle: "read-only" };
    const before = field.value;
    field.focus();
    field.value = value;
    const taken = field.value.toLowerCase() === value.replace(" ", "T").toLowerCase();
    if (taken) announceChange(field);
    else field.value = before;
    return { taken };
  });

/** @param {{ref: number}} wish */
roadbook.listOptions = ({ ref }) =>
  withControl(ref, (/** @type {HTMLSelectElement} */ select) =>
    [...select.options].map((option) => ({
      index: option.index,
      label: option.label,
      value: option.value,
      disabled: option.matches(":disabled"),
    })),
  );

/** @param {{ref: number, value: number}} wish */
roadbook.chooseOption = ({ ref, value }) =>
  withControl(ref, (/** @type {HTMLSelectElement} */ select) => {
    select.focus();
    select.options[value].selected = true;
    announceChange(select);
    return {};
  });

/**
 * An animation paints over the elements without changing the document.
 * @param {number[]} refs
 */
roadbook.conceal = (refs) => {
  const black = { filter: "brightness(0)", backgroundColor: "#000", color: "transparent" };
  concealments = refs.flatMap(
    (ref) => roadbook.element(ref)?.animate([black, black], { duration: Infinity }) ?? [],
  );
};

roadbook.reveal = () => concealments.forEach((concealment) => concealment.cancel());
