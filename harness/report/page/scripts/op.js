// An op's page, for one backend at a time.

const errorLine = (name, role, rows) => ({ name, role, points: rows.map(([dtype, at, error]) => [at, error, dtype]) });

// A sum's budget depends on its terms, and a line through such budgets would mean nothing.
function budgetLines(rows) {
  const ends = [rows[0][1], rows.at(-1)[1]];
  const isFixed = [...groupBy(rows, ([dtype]) => dtype).values()].every((own) => own.every((row) => row[3] === own[0][3]));
  const budgets = [...groupBy(rows, (row) => row[3])].sort(([a], [b]) => a - b);
  if (!isFixed || budgets.length > 2 || ends[0] === ends[1]) {
    return [{ name: "budget", role: "budget", points: rows.map(([dtype, at, , budget]) => [at, budget, dtype]) }];
  }
  return budgets.map(([budget, own], i) => {
    const dtypes = report.dtypes.filter((dtype) => own.some((row) => row[0] === dtype)).map(shortDtype);
    const name = `budget of ${reading(budget)}${budgets.length > 1 && dtypes.length <= 2 ? ` (${dtypes.join(", ")})` : ""}`;
    return { name, role: i ? "also" : "allowed", points: ends.map((at) => [at, budget]) };
  });
}

function errorChart(title, caption, x, rows) {
  if (!rows.length) return false;
  const lines = [
    errorLine("within budget", "within", rows.filter(([, , error, budget]) => error <= budget)),
    errorLine("over budget", "over", rows.filter(([, , error, budget]) => error > budget)),
    ...budgetLines(rows),
  ];
  return figure({ title, caption, x, y: { label: "error in ULPs", scale: "error" }, lines: lines.filter((line) => line.points.length) });
}

// A finding's own worst error is drawn too, as its case need not be a planned one. A zero goes to the axis's end.
function withFindings({ byMagnitude = [], bySize = [] }, findings) {
  const own = findings.filter((finding) => finding.point);
  const merged = (rows, added) => {
    const all = [...rows, ...added];
    const least = Math.min(1, ...all.map((row) => row[1]).filter(Boolean));
    return all.filter(([, at, error, budget]) => at > 0 || error > budget)
      .map(([dtype, at, ...rest]) => [dtype, at || least, ...rest]).sort((a, b) => a[1] - b[1]);
  };
  return {
    byMagnitude: merged(byMagnitude, own.map(({ dtype, point }) => [dtype, ...point])),
    bySize: merged(bySize, own.map(({ dtype, size, point }) => [dtype, size, ...point.slice(1)])),
  };
}

function notDrawn(findings) {
  const own = findings.filter((finding) => finding.kind === "mismatch" && !finding.point);
  return own.length > 0 && h("p", { class: "aside undrawn" }, "These wrong results have no error in ULPs, and are not drawn: ",
    own.map(({ id }, i) => [i > 0 && ", ", h("a", { href: href("finding", id) }, id)]), ".");
}

function accuracySection(route, { byMagnitude, bySize }) {
  if (!bySize.length) {
    return h("p", { class: "aside" }, "Nothing to draw: no float result of this op was held to a budget in eager or jit mode.");
  }
  const dtypes = report.dtypes.filter((dtype) => bySize.some((row) => row[0] === dtype));
  const over = dtypes.filter((dtype) => bySize.some(([own, , error, budget]) => own === dtype && error > budget));
  const dtype = dtypes.includes(route.parameters.dtype) ? route.parameters.dtype : "";
  const [magnitudes, sizes] = [byMagnitude, bySize].map((rows) => rows.filter((row) => !dtype || row[0] === dtype));
  const label = (each) => (over.includes(each) ? [sign("fail"), ` ${shortDtype(each)}`, unseen(", over budget")] : shortDtype(each));
  return [
    dtypes.length > 1 && tabs("Dtype", route, "dtype", dtype, [["", "all dtypes"], ...dtypes.map((each) => [each, label(each)])]),
    h("div", { class: "charts" },
      errorChart("Error against input magnitude", "The worst for its budget, in each dtype and band of the first operand.",
        { label: "magnitude (stretched near 1)", scale: "magnitude" }, magnitudes),
      errorChart("Error against size", "The worst for its budget, in each dtype and size.",
        { label: "elements", scale: "log" }, sizes)),
  ];
}

function exercised(calls, { values = [], reasons = [], jobs = [[0]] }) {
  const decided = calls.filter((call) => call.state === "pass" || FAILING.includes(call.state));
  const listed = (all, key) => all.filter((each) => decided.some((call) => call[key] === each)).join(", ");
  const facts = [
    ["Calls", stateCounts(calls) || "none"],
    ["Left", jobs[0][0] > 0 && `${counted(jobs[0][0], "job")} did not run`],
    ["Checks", distinct(decided.map((call) => call.check)).join(", ")],
    ["Sizes", decided.length > 0 && `${sizeRange(decided)}, at ${counted(distinct(decided.map((call) => call.size)).length, "size")}`],
    ["Dtypes", listed(report.dtypes, "dtype")],
    ["Modes", listed(report.modes, "mode")],
    ["Values", values.filter(([name]) => name).map(([name]) => name.replaceAll("_", " ")).join(", ")],
    ...reasons.map(([verdict, reason, amount]) => [verdict[0].toUpperCase() + verdict.slice(1), `${number(amount)}: ${reason}`]),
  ];
  return h("dl", { class: "facts card" }, facts.filter(([, text]) => text).map(([label, text]) => [h("dt", {}, label), h("dd", {}, text)]));
}

function maps(op, backend, route, calls, findings) {
  const checks = distinct([...findings, ...calls].map((each) => each.check));
  const check = [route.parameters.check, findings[0]?.check, "values", checks[0]].find((each) => checks.includes(each));
  const modes = report.modes.filter((mode) => calls.some((call) => call.mode === mode && call.check === check));
  const mode = modes.includes(route.parameters.mode) ? route.parameters.mode : "";
  const dtype = report.dtypes.includes(route.parameters.dtype) ? route.parameters.dtype : "";
  return h("section", { class: "fitted" },
    h("h2", {}, "Size by dtype"),
    dtype !== "" && h("p", { class: "only" }, `Only ${dtype}. `, h("a", { href: route.with({ dtype: "" }) }, "Show every dtype")),
    checks.length > 1 && tabs("Check", route, "check", check, checks.map((each) => [each, each])),
    modes.length > 1 && tabs("Mode", route, "mode", mode, [["", "all modes"], ...modes.map((each) => [each, each])]),
    sizeMap(op, calls.filter((call) => call.check === check && (!mode || call.mode === mode) && (!dtype || call.dtype === dtype)),
      findings.filter((finding) => findingMatches(finding, { dtype, mode, op: op.name }) && finding.check === check), { dtype, mode }),
    calls.length > 0 && [h("h2", {}, "Dtype by mode"), modeGrid(op, backend)]);
}

async function showOp(view, route) {
  const op = report.op.get(route.name);
  const backend = report.backends.find((each) => each === route.parameters.backend)
    ?? report.backends[op.states.indexOf(gravest(op.states))];
  const detail = (await unpackJson(`op-${op.position}`))[backend] ?? {};
  const calls = (detail.calls ?? []).map(([check, dtype, mode, size, state, amount]) => ({ check, dtype, mode, size, state, calls: amount }));
  const findings = op.findings.filter((finding) => finding.backend === backend);
  const state = report.state[op.states[report.backends.indexOf(backend)]];
  fill(view,
    h("p", { class: "crumbs" }, h("a", { href: "#/matrix" }, "Matrix"), " / ", h("a", { href: href("matrix", "", { q: op.family }) }, op.family)),
    h("h1", {}, h("code", {}, op.name), ` on ${backend}`),
    h("p", { class: "lead" }, h("span", { class: `badge ${state.name}` }, h("span", { "aria-hidden": "true" }, state.sign), ` ${state.label}`), ` ${state.meaning}`),
    report.backends.length > 1 && tabs("Backend", route, "backend", backend, report.backends.map((each, i) =>
      [each, [sign(op.states[i]), ` ${each}`, unseen(`: ${report.state[op.states[i]].label}`)]])),
    h("div", { class: "columns" },
      calls.length + findings.length > 0 && maps(op, backend, route, calls, findings),
      h("div", {},
        findings.length > 0 && [h("h2", {}, "Findings"), h("ul", { class: "rows card" }, findings.map((finding) => {
          const row = rowOf(finding.id).cloneNode(true);
          row.hidden = false;
          return row;
        }))],
        h("h2", {}, "What was exercised"),
        exercised(calls, detail))),
    calls.length > 0 && [h("h2", {}, "Error in ULPs"), accuracySection(route, withFindings(detail, findings.filter((f) => f.ops[0] === op.name))), notDrawn(findings)]);
}
