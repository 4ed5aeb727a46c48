// Shows the view that the URL names.

const VIEWS = new Map([
  ["overview", () => {}],
  ["findings", showFindings],
  ["finding", showFinding],
  ["matrix", showMatrix],
  ["op", showOp],
  ["stablehlo", () => {}],
  ["accuracy", () => {}],
  ["history", () => {}],
  ["run", () => {}],
]);
// The matrix can always be filtered by these, and by any other that an op has.
const USUAL_STATES = ["new", "known", "intended", "partial", "pass", "unsupported", "undecided", "not-run"];
const THEME = "conformance-report-theme";
const baseTitle = document.title;
let shownPath;
let showing = Promise.resolve();

function whatIsMissing({ view, name }) {
  if (!VIEWS.has(view) || !byId(view)) return `view named “${view}”`;
  if (view === "finding" && !report.finding.has(name)) return `finding “${name}”`;
  return view === "op" && !report.op.has(name) ? `op “${name}”` : "";
}

function showMissing(view, what) {
  fill(view, h("h1", {}, "Not in this report"),
    h("p", {}, `This report has no ${what}. The link may be to another run's report.`),
    h("p", {}, h("a", { href: "#/" }, "Go to the overview")));
}

// A new page starts at its heading, or where the reader left it. A change within a page keeps the focus.
function settle(view, route, focused) {
  const path = `${route.view}/${route.name}`;
  const target = route.parameters.at && byId(route.parameters.at);
  const heading = view.querySelector("h1");
  if (target) {
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  } else if (path === shownPath) {
    byId(focused)?.focus({ preventScroll: true });
  } else if (shownPath) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    scrollTo(0, history.state?.scrolled ?? 0);
  }
  document.title = route.view === "overview" ? baseTitle : `${heading.textContent} · conformance report`;
  shownPath = path;
}

async function showRoute() {
  const route = currentRoute();
  const missing = whatIsMissing(route);
  const view = byId(missing ? "missing" : route.view);
  const focused = document.activeElement.id;
  await (missing ? showMissing(view, missing) : VIEWS.get(route.view)(view, route));
  expandCharts(view);
  for (const each of document.querySelectorAll(".view")) each.hidden = each !== view;
  byId("incomplete")?.toggleAttribute("hidden", view.id === "overview");
  for (const link of document.querySelectorAll("[data-views]")) {
    link.ariaCurrent = link.dataset.views.split(" ").includes(view.id) ? "page" : null;
  }
  settle(view, route, focused);
  document.body.dataset.shown = location.hash;
  // The charting library takes a moment to start, and the rest of the page should not wait for it.
  requestAnimationFrame(() => setTimeout(drawCharts));
}

function show() {
  showing = showing.then(showRoute, showRoute);
}

// A CI system may serve the page in a sandbox, which has no storage.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME, style.colorScheme));
  drawCharts();
}

function focusSearch(event) {
  const search = document.querySelector(".view:not([hidden]) [type=search]");
  if (event.key !== "/" || !search || event.target.matches("input, select")) return;
  event.preventDefault();
  search.focus();
}

function rememberScroll({ target }) {
  if (target.closest("a")) history.replaceState({ scrolled: scrollY }, "");
}

document.documentElement.style.colorScheme = withStorage((storage) => storage.getItem(THEME)) ?? "";
await loadReport();
byId("matrix").querySelector("[name=status]").append(...report.states
  .filter(({ name }) => USUAL_STATES.includes(name) || report.ops.some((op) => op.states.includes(name)))
  .map(({ name, label }) => h("option", { value: name }, label)));
for (const form of document.forms) setUpFilters(form, show);
history.scrollRestoration = "manual";
addEventListener("hashchange", show);
addEventListener("keydown", focusSearch);
addEventListener("click", rememberScroll);
byId("theme").addEventListener("click", switchTheme);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
show();
