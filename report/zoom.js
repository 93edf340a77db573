// Enlarges the picture in a button of the class "zoom". A phone gets it at its own size, to pan.
const viewer = document.body.appendChild(document.createElement("dialog"));
viewer.className = "viewer";
viewer.ariaLabel = "Enlarged picture";

/** @param {Element} button */
async function enlarge(button) {
  const frame = document.createElement("div");
  frame.append(...button.cloneNode(true).childNodes);
  const image = frame.querySelector("img");
  image?.removeAttribute("loading");
  await image?.decode();
  const width = image?.naturalWidth ?? frame.querySelector("svg")?.viewBox.baseVal.width ?? 0;
  frame.style.width = `${Math.max(width, Math.min(1.5 * width, innerWidth))}px`;
  const close = document.createElement("button");
  close.textContent = "Close";
  viewer.replaceChildren(close, frame);
  viewer.showModal();
  const outline = frame.querySelector(".outline");
  const isWide = outline && outline.getBoundingClientRect().width > innerWidth;
  outline?.scrollIntoView({ block: "center", inline: isWide ? "start" : "center" });
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest(".zoom");
  if (viewer.open) viewer.close();
  else if (button) enlarge(button);
});
