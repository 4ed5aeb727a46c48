// Filters the list of findings, and shows a finding's page. The templates wrote both.

// With an `op`, only where it was seen in that op.
function findingMatches(finding, { backend, status, kind, dtype, mode, impact, op, words = [] }) {
  const pairs = op ? finding.pairs[op] : Object.values(finding.pairs).flat();
  return (!backend || finding.backend === backend)
    && (!status || finding.status === status)
    && (!kind || finding.kind === kind)
    && (!impact || (impact === "not marginal" ? finding.impact !== "marginal" : finding.impact === impact))
    && (!(dtype || mode) || pairs.some(([d, m]) => (!dtype || d === dtype) && (!mode || m === mode)))
    && hasWords(finding.text, words);
}

const rowOf = (id) => byId("findings").querySelector(`[data-finding="${CSS.escape(id)}"]`);

// Up to this many findings, a filtered list opens its groups.
const MOST_UNFOLDED = 30;

function showFindings(view, route) {
  const filters = readFilters(view, route);
  const like = route.parameters.like && rowOf(route.parameters.like)?.closest(".group");
  const searches = alternatives(filters);
  let shown = 0;
  for (const row of view.querySelectorAll("[data-finding]")) {
    const finding = report.finding.get(row.dataset.finding);
    row.hidden = !searches.some((each) => findingMatches(finding, each)) || (like && !like.contains(row));
    shown += !row.hidden;
  }
  for (const group of view.querySelectorAll(".group")) {
    const matching = group.querySelectorAll("[data-finding]:not([hidden])").length;
    const all = group.querySelectorAll("[data-finding]").length;
    group.hidden = !matching;
    group.querySelector("summary .aside").dataset.matching = matching < all ? `${number(matching)} of ` : "";
    if (like || (filters.any && shown <= MOST_UNFOLDED)) group.firstElementChild.open = true;
  }
  view.querySelector(".rows").hidden = !shown;
  const total = counted(report.findings.length, "finding");
  view.querySelector("[role=status]").textContent = !report.findings.length ? "This run has no finding."
    : !shown ? `None of ${total} matches.`
    : `${filters.any ? `${number(shown)} of ` : ""}${total}, gravest first. Those that look like one fault are grouped.`;
}

let findingPages;

async function showFinding(view, route) {
  findingPages ??= unpackJson("findings");
  // Jinja escaped every value in it, as in the rest of this file.
  view.innerHTML = (await findingPages)[route.name];
}
