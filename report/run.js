// The filters of a run's report. Without this script the report still shows everything.
const search = /** @type {HTMLInputElement} */ (document.querySelector("[type=search]"));
const scenarios = /** @type {NodeListOf<HTMLDetailsElement>} */ (
  document.querySelectorAll(".scenario")
);

function filter() {
  const kind = /** @type {HTMLInputElement} */ (document.querySelector(":checked")).value;
  const words = search.value.toLowerCase().split(/\s+/);
  for (const scenario of scenarios) {
    const heading = (scenario.querySelector("summary")?.textContent ?? "").toLowerCase();
    scenario.hidden =
      !scenario.dataset.is?.includes(kind) || !words.every((word) => heading.includes(word));
  }
  const anyShown = [...scenarios].some((scenario) => !scenario.hidden);
  document.getElementById("none")?.toggleAttribute("hidden", anyShown);
}

function openLinked() {
  document.getElementById(decodeURIComponent(location.hash.slice(1)))?.setAttribute("open", "");
}

/** A picture fills the window while it has the focus. @param {Event} event */
function shrinkPicture(event) {
  const picture = document.activeElement;
  if (!(picture instanceof HTMLImageElement)) return;
  if (event instanceof KeyboardEvent && event.key !== "Escape") return;
  event.preventDefault();
  picture.blur();
}

addEventListener("input", filter);
addEventListener("pageshow", filter);
addEventListener("hashchange", openLinked);
addEventListener("mousedown", shrinkPicture);
addEventListener("keydown", shrinkPicture);
openLinked();
