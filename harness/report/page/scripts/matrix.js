// The matrix: ops by backends, each row opening to dtype by mode.

const shortDtype = (dtype) => dtype.replace(/^(b?f|u|i|c)[a-z]*(\d+)$/, "$1$2");
const dtypeHead = (dtype) => h("th", { scope: "col", title: dtype },
  h("span", { "aria-hidden": "true" }, shortDtype(dtype)), unseen(dtype));

// The dtypes and modes that the filters name. What was never asked of the backend counts against no op.
function pairsUnder(backend, { dtype, mode }) {
  const offered = report.offers[report.backends.indexOf(backend)];
  const dtypes = report.dtypes.filter((each) => (dtype ? each === dtype : offered.includes(each)));
  const modes = report.modes.filter((each) => (mode ? each === mode : offered.includes(each)));
  return dtypes.flatMap((d) => modes.map((m) => [d, m]));
}

// Undefined if the op has no such call.
function stateUnder(op, backend, filters) {
  if (!filters.dtype && !filters.mode) return op.states[report.backends.indexOf(backend)];
  return combined(pairsUnder(backend, filters).map((pair) => cellState(op, backend, ...pair)));
}

// A pass says how far it went.
function labelOf(state, size) {
  const { label } = report.state[state];
  return size && ["pass", "partial", "small"].includes(state) ? `${label}, up to ${number(size)}` : label;
}

function modeGrid(op, backend) {
  const has = (dtype, mode) => cellState(op, backend, dtype, mode);
  const dtypes = report.dtypes.filter((dtype) => report.modes.some((mode) => has(dtype, mode)));
  const modes = report.modes.filter((mode) => dtypes.some((dtype) => has(dtype, mode)));
  const cell = (dtype, mode) => {
    const state = has(dtype, mode);
    if (!state) return h("td", {}, unseen("no such call"));
    const label = labelOf(state, cellSize(op, backend, dtype, mode));
    return h("td", { class: state, title: `${dtype}, ${mode}: ${label}` },
      h("span", { "aria-hidden": "true" }, report.state[state].sign), unseen(label));
  };
  return scrolling(`${op.name} on ${backend}, by dtype and mode`, h("table", { class: "map" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, unseen("Mode")), dtypes.map(dtypeHead))),
    h("tbody", {}, modes.map((mode) => h("tr", {}, h("th", { scope: "row" }, mode), dtypes.map((d) => cell(d, mode)))))));
}

function openedRow(op, backends) {
  const panels = backends.map((backend) => h("div", {},
    h("a", { href: href("op", op.name, { backend }) }, `${op.name} on ${backend}`), modeGrid(op, backend)));
  return h("tr", { class: "opened" }, h("td", { colspan: backends.length + 1 },
    h("div", { class: "panels" }, panels),
    h("p", { class: "aside" }, "A run tries a sample of the dtypes and modes; · is one that it did not try, and ↓ one that it tried only below the size at which the op fails. A blank is a call that the op does not have.")));
}

const openOps = () => (currentRoute().parameters.open ?? "").split(",").filter(Boolean);

function toggleRow(button, op, backends) {
  const row = button.closest("tr");
  const opens = button.getAttribute("aria-expanded") === "false";
  button.setAttribute("aria-expanded", opens);
  if (opens) row.after(openedRow(op, backends));
  else row.nextElementSibling.remove();
  amendRoute({ open: [...openOps().filter((name) => name !== op.name), ...(opens ? [op.name] : [])].join(",") });
}

function matrixCell(op, backend, state, filters) {
  if (!state) return h("td", { class: "aside" }, "–", unseen("no such call"));
  const { dtype, mode } = filters;
  const findings = op.findings.filter((finding) => findingMatches(finding, { backend, dtype, mode, op: op.name, status: state }));
  const size = Math.max(0, ...pairsUnder(backend, filters).map((pair) => cellSize(op, backend, ...pair)));
  const text = findings.length ? `${state} ${distinct(findings.map((finding) => finding.kind)).join(", ")}` : labelOf(state, size);
  // The row's button opens to the same links, so Tab need not stop at every cell.
  return h("td", { class: state }, h("a", { href: href("op", op.name, { backend, dtype, mode }), tabindex: -1 },
    h("span", { "aria-hidden": "true" }, report.state[state].sign), " ", h("span", { class: "word" }, text)));
}

function matrixRow({ op, states, filters }, backends, open) {
  const isOpen = open.includes(op.name);
  const button = h("button", { type: "button", "aria-expanded": String(isOpen), onclick: () => toggleRow(button, op, backends) }, op.name);
  return [
    h("tr", {}, h("th", { scope: "row" }, button), backends.map((b, i) => matrixCell(op, b, states[i], filters))),
    isOpen && openedRow(op, backends),
  ];
}

function rowMatches({ op, states, filters }, backends) {
  const { status, kind, dtype, mode, words, differ } = filters;
  const name = `${op.name} ${op.family}`.toLowerCase();
  const has = (backend, more) => op.findings.some((f) => findingMatches(f, { backend, dtype, mode, op: op.name, ...more }));
  // The name of an op finds ops by name, and not every finding that speaks of it.
  const others = words.filter((word) => !name.includes(word));
  return (!differ || distinct(states).length > 1) && others.every((word) => !report.op.has(word))
    && backends.some((backend, i) => states[i]
      && (!status || states[i] === status)
      && (!others.length || has(backend, { words: others }))
      && (!kind || has(backend, { kind, status: FAILING.includes(status) && status })));
}

function showMatrix(view, route) {
  const filters = readFilters(view, route);
  const backends = report.backends.filter((backend) => !filters.backend || backend === filters.backend);
  const searches = alternatives(filters);
  const rows = [...report.op.values()].map((op) => searches
    .map((each) => ({ op, filters: each, states: backends.map((backend) => stateUnder(op, backend, each)) }))
    .find((row) => rowMatches(row, backends))).filter(Boolean);
  const total = counted(report.ops.length, "op");
  view.querySelector("[role=status]").textContent = !report.ops.length ? "No op was planned."
    : !rows.length ? `None of ${total} matches.`
    : `${filters.any ? `${number(rows.length)} of ` : ""}${total}. An op opens to its dtypes and modes, and a cell to its page.`;
  const families = [...groupBy(rows, (row) => row.op.family)].sort(([a], [b]) => a.localeCompare(b));
  const open = openOps();
  fill(view.querySelector(".drawn"), rows.length > 0 && [
    legend([...rows.flatMap((row) => row.states), "pass", "not-run"]),
    h("table", { class: "matrix", style: `--backends: ${backends.length}`, "data-crowded": backends.length > 2 },
      columnHeads(["Op", ...backends.map((backend) => h("span", {}, backend))]),
      families.map(([family, members]) => h("tbody", {},
        h("tr", { class: "family" }, h("th", { scope: "rowgroup", colspan: backends.length + 1 },
          family, " ", h("span", { class: "aside" }, counted(members.length, "op")))),
        members.map((row) => matrixRow(row, backends, open))))),
  ]);
}
