// Filters the list of findings, and shows a finding's page. The templates wrote both.

function findingMatches(finding, { backend, status, kind, dtype, mode, words = [] }) {
  return (!backend || finding.backend === backend)
    && (!status || finding.status === status)
    && (!kind || finding.kind === kind)
    && (!dtype || finding.dtypes.includes(dtype))
    && (!mode || finding.modes.includes(mode))
    && words.every((word) => finding.text.includes(word));
}

const rowOf = (id) => byId("findings").querySelector(`[data-finding="${CSS.escape(id)}"]`);

// Up to this many findings, a filtered list opens its groups.
const MOST_UNFOLDED = 30;

function showFindings(view, route) {
  const filters = readFilters(view, route);
  const like = route.parameters.like && rowOf(route.parameters.like)?.closest(".group");
  let shown = 0;
  for (const row of view.querySelectorAll("[data-finding]")) {
    row.hidden = !findingMatches(report.finding.get(row.dataset.finding), filters) || (like && !like.contains(row));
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
