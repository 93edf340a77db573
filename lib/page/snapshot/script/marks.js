// Facts that few elements have, as attributes whose names no page can give: they hold a space.

/**
 * @param {string} css
 * @returns {boolean}
 */
function isSelector(css) {
  try {
    return !new DocumentFragment().querySelector(css);
  } catch {
    return false;
  }
}

/**
 * @param {string[]} attributes
 * @param {string[]} selectors
 */
function markRoot(attributes, selectors) {
  if (document.baseURI !== location.href || self !== top)
    attributes.push("base address", document.baseURI);
  for (const css of selectors) attributes.push(`tried ${css}`, "");
}

/**
 * @param {string[]} attributes
 * @param {string[]} selectors
 * @param {any} element
 * @param {string} tag
 */
function markElement(attributes, selectors, element, tag) {
  for (const css of selectors)
    if (Element.prototype.matches.call(element, css)) attributes.push(`matches ${css}`, "");
  if (tag !== "input" && tag !== "select" && tag !== "textarea") return;
  // A form that validates itself shows its own messages, and not the browser's.
  if (!element.form?.noValidate && element.matches(":is(:user-invalid)"))
    attributes.push("user invalid", element.validationMessage);
}
