// Draws charts, as plots.py describes them, with BokehJS.

// Each differs from the others in its marker or its dashes, and not only in colour. `key` is for the legend.
const ROLES = {
  measured: { colour: "link", key: "─●─", marker: "circle", dash: "solid" },
  other: { colour: "muted", key: "·□·", marker: "square", dash: "dotted", open: true },
  fit: { colour: "text", key: "– –", dash: "dashed" },
  allowed: { colour: "known", key: "– –", dash: "dashed" },
  also: { colour: "known", key: "···", dash: "dotted" },
  level: { colour: "muted", key: "───", dash: "solid" },
  limit: { colour: "new", key: "───", dash: "solid" },
  target: { colour: "text", key: "◇", marker: "diamond", size: 15, open: true },
  within: { colour: "link", key: "●", marker: "circle", size: 5 },
  control: { colour: "muted", key: "□", marker: "square", size: 5, open: true },
  over: { colour: "new", key: "✕", marker: "x", size: 10 },
  budget: { colour: "known", key: "━", marker: "dash", size: 14 },
  new: { colour: "new", key: "─✕─", marker: "x", dash: "solid", size: 12 },
  known: { colour: "known", key: "–■–", marker: "square", dash: "dashed" },
  intended: { colour: "intended", key: "·○·", marker: "circle", dash: "dotted", size: 11, open: true },
};
const DASHES = { solid: [], dashed: [9, 6], dotted: [2, 4] };
const charts = new WeakMap();
let library;
// The views that are drawn, and the drawing in progress.
let drawn = [];
let drawing = Promise.resolve();

function loadLibrary() {
  library ??= unpack("bokeh").then((source) => document.head.append(h("script", {}, source)));
  return library;
}

function reading(value) {
  if (typeof value !== "number") return value;
  if (value >= 1e308) return "∞";
  if (Number.isInteger(value) && Math.abs(value) < 1e13) return number(value);
  return Math.abs(value) < 1e-3 || Math.abs(value) >= 1e6 ? value.toExponential(2) : String(+value.toPrecision(4));
}

const pointName = (line, [, , note]) => (note ? `${line} (${note})` : line);

// The stylesheet's colours are light-dark() pairs, which only an element resolves.
function colourOf(name) {
  const probe = document.body.appendChild(h("span", { style: `color: var(--${name})` }));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function styleAxis(axis, grid, { label, ticks }) {
  const [font, color, line] = [getComputedStyle(document.body).fontFamily, colourOf("muted"), colourOf("line")];
  axis.setv({
    axis_label: label,
    axis_label_text_font: font,
    axis_label_text_font_style: "normal",
    axis_label_text_color: color,
    major_label_text_font: font,
    major_label_text_font_size: "13px",
    major_label_text_color: color,
    major_label_policy: new Bokeh.NoOverlap(),
    axis_line_color: line,
    major_tick_line_color: line,
    minor_tick_line_color: null,
  });
  if (ticks) axis.setv({ ticker: new Bokeh.FixedTicker({ ticks: ticks.map(([at]) => at) }), major_label_overrides: new Map(ticks) });
  grid.setv({ grid_line_color: line, ticker: axis.ticker });
}

// Returns the renderers that have points to hover over.
function addLine(plot, { name, role, points }, x, y, unit) {
  const { colour, marker, dash, size = 7, open } = ROLES[role];
  const color = colourOf(colour);
  const source = new Bokeh.ColumnDataSource({ data: {
    x: points.map(([at]) => x.place(at)),
    y: points.map(([, value]) => y.place(value)),
    text: points.map((point) => `${pointName(name, point)}: ${unit ? withUnit(point[1], unit) : reading(point[1])} at ${reading(point[0])}`),
  } });
  const shared = { x: { field: "x" }, y: { field: "y" }, source, line_color: color, line_width: 2 };
  if (dash) plot.line({ ...shared, line_dash: DASHES[dash] }).name = name;
  if (!marker) return [];
  const markers = plot.scatter({ ...shared, marker, size, fill_color: open ? null : color });
  markers.name = name;
  return [markers];
}

async function drawChart(holder) {
  const chart = charts.get(holder);
  const points = chart.lines.flatMap((line) => line.points);
  const [x, y] = [chart.x, chart.y].map((axis, i) => axisFor(axis, points.map((point) => point[i])));
  const plot = Bokeh.Plotting.figure({
    x_axis_type: x.type,
    y_axis_type: y.type,
    ...(x.range && { x_range: x.range }),
    ...(y.range && { y_range: y.range }),
    sizing_mode: "stretch_both",
    tools: [],
    toolbar_location: null,
    background_fill_color: null,
    border_fill_color: null,
    outline_line_color: null,
    min_border_right: 18,
  });
  styleAxis(plot.xaxes[0], plot.xgrids[0], x);
  styleAxis(plot.yaxes[0], plot.ygrids[0], y);
  const renderers = chart.lines.flatMap((line) => addLine(plot, line, x, y, chart.y.unit));
  plot.add_tools(new Bokeh.HoverTool({ renderers, tooltips: [["", "@text"]] }));
  drawn.push(await Bokeh.Plotting.show(plot, fill(holder)));
  holder.plot = plot;
}

async function redraw() {
  for (const view of drawn.splice(0)) {
    const { document: owner } = view.model;
    view.remove();
    owner.clear();
  }
  if (!document.querySelector(".view:not([hidden]) .plot")) return;
  await loadLibrary();
  for (const holder of document.querySelectorAll(".view:not([hidden]) .plot")) await drawChart(holder);
}

function drawCharts() {
  drawing = drawing.then(redraw, redraw);
}

// The plot stays empty until drawCharts.
function figure(chart) {
  const { title, caption, x, y, lines } = chart;
  const plot = h("div", { class: "plot", role: "img", "aria-label": `${title}. The numbers follow.` },
    h("p", { class: "aside" }, "Drawing…"));
  charts.set(plot, chart);
  const keys = lines.map(({ name, role }) => h("li", {},
    h("span", { class: "key", style: `color: var(--${ROLES[role].colour})`, "aria-hidden": "true" }, ROLES[role].key), ` ${name}`));
  const rows = lines.flatMap(({ name, points }) => points.map((point) =>
    h("tr", {}, [pointName(name, point), reading(point[0]), reading(point[1])].map((text) => h("td", {}, text)))));
  const heads = columnHeads(["Line", x.label, y.unit ? `${y.label} (${y.unit})` : y.label]);
  return h("figure", { class: "card" },
    h("figcaption", {}, h("strong", {}, title), h("span", { class: "aside" }, caption)),
    h("ul", { class: "legend" }, keys),
    plot,
    h("details", {}, h("summary", {}, "The numbers"), scrolling(title, h("table", {}, heads, h("tbody", {}, rows)))));
}

function expandCharts(view) {
  for (const holder of view.querySelectorAll("[data-chart]")) holder.replaceWith(figure(JSON.parse(holder.dataset.chart)));
}
