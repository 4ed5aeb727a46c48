// The map of an op's calls by size and dtype.

const SIZE_MEANINGS = { skipped: "skipped: it would repeat a finding", "not-run": "not tried" };

// A row is a power of two wide, and is cut where a finding starts.
function rowStart(size, findings) {
  const power = size && 2 ** Math.floor(Math.log2(size));
  return Math.max(power, ...findings.filter((f) => f.cliff && f.size <= size).map((f) => f.size));
}

function stateCounts(calls) {
  return [...groupBy(calls, (call) => call.state)].sort(([a], [b]) => report.state[a].rank - report.state[b].rank)
    .map(([state, own]) => `${number(sum(own.map((call) => call.calls)))} ${report.state[state].label}`).join(", ");
}

function sizeRange(calls) {
  const sizes = calls.map((call) => call.size);
  return distinct([Math.min(...sizes), Math.max(...sizes)]).map(number).join("–");
}

function sizeMap(op, planned, findings, { dtype: only, mode }) {
  // A finding's smallest case was run, though it is none of the planned ones.
  const smallest = findings.filter((f) => f.ops[0] === op.name && (!mode || f.mode === mode) && (!only || f.dtype === only))
    .filter((f) => !planned.some((call) => call.state === f.status && ["dtype", "mode", "size"].every((key) => call[key] === f[key])))
    .map((f) => ({ dtype: f.dtype, mode: f.mode, size: f.size, state: f.status, calls: 1 }));
  const calls = [...planned, ...smallest];
  if (!calls.length) return h("p", { class: "aside" }, "No case ran.");
  const dtypes = report.dtypes.filter((dtype) => calls.some((call) => call.dtype === dtype));
  const rows = [...groupBy(calls, (call) => rowStart(call.size, findings))].sort(([a], [b]) => a - b);
  const shown = [];
  const cell = (own, label, extra = "") => {
    const state = combined(own.map((call) => call.state)) ?? "not-run";
    const text = own.length ? stateCounts(own) : "not tried";
    shown.push(state);
    return h("td", { class: `${state} ${extra}`, title: own.length > 0 && `${label}, size ${sizeRange(own)}: ${text}` },
      h("span", { "aria-hidden": "true" }, report.state[state].sign), unseen(text));
  };
  const cliffs = (start) => findings.filter((f) => f.cliff && f.size === start && f.ops[0] === op.name).map((f) =>
    h("tr", { class: "cliff" }, h("td", { colspan: dtypes.length + 2 },
      h("a", { href: href("finding", f.id) }, `▼ ${f.status} ${f.kind} from ${number(f.size)} ${op.unit}${f.dtypes.length > 1 ? "" : `, in ${f.dtypes}`}`))));
  const body = rows.map(([start, own]) => [
    cliffs(start),
    h("tr", {}, h("th", { scope: "row" }, sizeRange(own)), cell(own, "any dtype", "any"),
      dtypes.map((dtype) => cell(own.filter((call) => call.dtype === dtype), dtype))),
  ]);
  const head = h("tr", {}, h("th", { scope: "col" }, op.unit), h("th", { scope: "col", class: "any" }, "all"), dtypes.map(dtypeHead));
  return [
    scrolling("Size by dtype", h("table", { class: "map sizes" }, h("thead", {}, head), h("tbody", {}, body))),
    legend(shown, SIZE_MEANINGS),
  ];
}
