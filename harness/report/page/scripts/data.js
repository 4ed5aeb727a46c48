// Unpacks what the page holds, each pack when it is first needed.

const FAILING = ["new", "known", "fail", "intended"];
const unpacked = new Map();

function unpack(name) {
  if (!unpacked.has(name)) {
    const binary = atob(byId(`pack-${name}`).textContent);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
    unpacked.set(name, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text());
  }
  return unpacked.get(name);
}

const unpackJson = async (name) => JSON.parse(await unpack(name));

// What matrix.py writes, and tables to look things up in it.
const report = {};

async function loadReport() {
  Object.assign(report, await unpackJson("index"));
  report.state = Object.fromEntries(report.states.map((state, rank) => [state.name, { ...state, rank }]));
  report.op = new Map(report.ops.map((op, position) => [op.name, { ...op, position, findings: [] }]));
  report.finding = new Map(report.findings.map((finding) => [finding.id, finding]));
  for (const finding of report.findings) {
    for (const name of finding.ops) report.op.get(name).findings.push(finding);
  }
}

const placeOf = (dtype, mode) => report.dtypes.indexOf(dtype) * report.modes.length + report.modes.indexOf(mode);

// The most elements that passed; 0 if none did.
const cellSize = (op, backend, dtype, mode) => op.sizes[report.backends.indexOf(backend)][placeOf(dtype, mode)] ?? 0;

// Undefined if the op has no such call.
function cellState(op, backend, dtype, mode) {
  const at = placeOf(dtype, mode);
  return report.states[op.grids[report.backends.indexOf(backend)].charCodeAt(at) - "a".charCodeAt(0)]?.name;
}

// The state of several calls or cells, from theirs.
function combined(states) {
  const state = gravest(states);
  return state === "pass" && states.includes("unsupported") ? "partial" : state;
}

function gravest(states) {
  return states.filter(Boolean).sort((a, b) => report.state[a].rank - report.state[b].rank)[0];
}
