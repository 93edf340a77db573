// The filters of a run's report. Without this script the report still shows everything.
// The address holds the place: #NAME?show=FAIL&find=WORDS&open=OTHER, each part optional.
const search = /** @type {HTMLInputElement} */ (document.querySelector("[type=search]"));
const kinds = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[type=radio]")]);
const scenarios = /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll(".scenario")]);
/** @type {HTMLDetailsElement | undefined} the one that the address names */
let named;

const getKind = () => kinds.find((kind) => kind.checked)?.value ?? "";

/** @param {HTMLDetailsElement} scenario */
function fits(scenario) {
  const parts = scenario.querySelectorAll(":scope > summary, .checks b, .versus dd, .sought");
  const text = [...parts].map((part) => part.textContent?.toLowerCase()).join(" ");
  const words = search.value.toLowerCase().split(/\s+/);
  return scenario.dataset.is?.includes(getKind()) && words.every((word) => text.includes(word));
}

function filter() {
  for (const scenario of scenarios) scenario.hidden = scenario !== named && !fits(scenario);
  const anyShown = scenarios.some((scenario) => !scenario.hidden);
  document.querySelector(".no-fit")?.toggleAttribute("hidden", anyShown);
}

function writePlace() {
  const query = new URLSearchParams();
  if (getKind()) query.set("show", getKind());
  if (search.value) query.set("find", search.value);
  for (const scenario of scenarios)
    if (scenario.open && !scenario.hidden && scenario !== named) query.append("open", scenario.id);
  const name = encodeURIComponent(named?.id ?? "").replaceAll("%2F", "/");
  history.replaceState(null, "", `#${name}${String(query) && "?"}${query}`);
}

/** @param {string} written as in the address, where a bare % is no escape */
function findScenario(written) {
  const name = new URLSearchParams(`name=${written.replace(/[+&]/g, encodeURIComponent)}`);
  return scenarios.find(({ id }) => id === name.get("name") || id === written);
}

function readPlace() {
  const place = location.hash.slice(1);
  const [name, ...rest] = findScenario(place) ? [place] : place.split("?");
  const query = new URLSearchParams(rest.join("?"));
  named = findScenario(name);
  (kinds.find((kind) => kind.value === query.get("show")) ?? kinds[0]).checked = true;
  search.value = query.get("find") ?? "";
  for (const scenario of scenarios)
    scenario.open ||= scenario === named || query.getAll("open").includes(scenario.id);
  filter();
  named?.scrollIntoView();
}

addEventListener("input", () => {
  if (named && !fits(named)) named = undefined;
  filter();
  writePlace();
});
for (const scenario of scenarios) {
  // Not "toggle", which also comes for those that are open from the start.
  scenario.querySelector("summary")?.addEventListener("click", (event) => {
    event.preventDefault();
    scenario.open = !scenario.open;
    if (scenario.open || scenario === named) named = scenario.open ? scenario : undefined;
    writePlace();
  });
}
addEventListener("hashchange", readPlace);
readPlace();
