// The matrix: ops by backends, each row opening to dtype by mode.

const shortDtype = (dtype) => dtype.replace(/^(b?f|u|i|c)[a-z]*(\d+)$/, "$1$2");
const dtypeHead = (dtype) => h("th", { scope: "col", title: dtype },
  h("span", { "aria-hidden": "true" }, shortDtype(dtype)), unseen(dtype));

// Over the dtype and mode that the filters name. Undefined if the op has no such call.
function stateUnder(op, backend, { dtype, mode }) {
  if (!dtype && !mode) return op.states[report.backends.indexOf(backend)];
  // As without a filter, what the backend lacks for every op counts against none of them.
  const offered = report.offers[report.backends.indexOf(backend)];
  const dtypes = report.dtypes.filter((each) => (dtype ? each === dtype : offered.includes(each)));
  const modes = report.modes.filter((each) => (mode ? each === mode : offered.includes(each)));
  return combined(dtypes.flatMap((d) => modes.map((m) => cellState(op, backend, d, m))));
}

function modeGrid(op, backend) {
  const has = (dtype, mode) => cellState(op, backend, dtype, mode);
  const dtypes = report.dtypes.filter((dtype) => report.modes.some((mode) => has(dtype, mode)));
  const modes = report.modes.filter((mode) => dtypes.some((dtype) => has(dtype, mode)));
  const cell = (dtype, mode) => {
    const state = has(dtype, mode);
    if (!state) return h("td", {}, unseen("no such call"));
    const { label, sign: glyph } = report.state[state];
    return h("td", { class: state, title: `${dtype}, ${mode}: ${label}` },
      h("span", { "aria-hidden": "true" }, glyph), unseen(label));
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
    h("p", { class: "aside" }, "A run tries a sample of the dtypes and modes; · is one that it did not try. A blank is a call that the op does not have.")));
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
  const { label, sign: glyph } = report.state[state];
  const { dtype, mode } = filters;
  const findings = op.findings.filter((finding) => findingMatches(finding, { backend, dtype, mode, status: state }));
  const text = findings.length ? `${state} ${distinct(findings.map((finding) => finding.kind)).join(", ")}` : label;
  // The row's button opens to the same links, so Tab need not stop at every cell.
  return h("td", { class: state }, h("a", { href: href("op", op.name, { backend, mode }), tabindex: -1 },
    h("span", { "aria-hidden": "true" }, glyph), " ", h("span", { class: "word" }, text)));
}

function matrixRow({ op, states }, backends, filters, open) {
  const isOpen = open.includes(op.name);
  const button = h("button", { type: "button", "aria-expanded": String(isOpen), onclick: () => toggleRow(button, op, backends) }, op.name);
  return [
    h("tr", {}, h("th", { scope: "row" }, button), backends.map((b, i) => matrixCell(op, b, states[i], filters))),
    isOpen && openedRow(op, backends),
  ];
}

function rowMatches({ op, states }, backends, filters) {
  const { status, kind, dtype, mode, words } = filters;
  const name = `${op.name} ${op.family}`.toLowerCase();
  return words.every((word) => name.includes(word)) && backends.some((backend, i) => states[i]
    && (!status || states[i] === status)
    && (!kind || op.findings.some((f) => findingMatches(f, { backend, kind, dtype, mode, status: FAILING.includes(status) && status }))));
}

function showMatrix(view, route) {
  const filters = readFilters(view, route);
  const backends = report.backends.filter((backend) => !filters.backend || backend === filters.backend);
  const rows = [...report.op.values()]
    .map((op) => ({ op, states: backends.map((backend) => stateUnder(op, backend, filters)) }))
    .filter((row) => rowMatches(row, backends, filters));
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
        members.map((row) => matrixRow(row, backends, filters, open))))),
  ]);
}
