// Turns the description of an axis into its range, its ticks, and where a value lies on it.

const RAISED = Object.fromEntries([..."-0123456789"].map((digit, i) => [digit, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"[i]]));
const PREFIXES = ["µ", "m", "", "k", "M", "G", "T", "P"];
const MOST_TICKS = 7;
const MAGNITUDES = [-300, -38, -8, -2, 0, 2, 8, 38, 300];

const asPower = (power) => (power ? `10${[...String(power)].map((digit) => RAISED[digit]).join("")}` : "1");
const asDecade = (power) => (Math.abs(power) < 4 ? number(10 ** power) : asPower(power));
const steps = (from, to, step = 1) => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);

// The factor and the prefix that leave one to three digits.
function prefixOf(value) {
  const thousands = Math.min(Math.max(Math.floor(Math.log10(value || 1) / 3 + 1e-9), -2), 5);
  return [1000 ** thousands, PREFIXES[thousands + 2]];
}

function withUnit(value, unit) {
  const [factor, prefix] = prefixOf(value);
  return `${+(value / factor).toPrecision(3)} ${prefix}${unit}`;
}

function logAxis({ unit }, values, least, most) {
  const margin = 1.1 * (most / least) ** 0.04;
  const range = [least / margin, most * margin];
  const [low, high] = range.map(Math.log10);
  const step = Math.ceil((high - low) / MOST_TICKS);
  const powers = steps(Math.ceil(low / step) * step, high, step);
  const text = (value) => (unit ? withUnit(value, unit) : number(value));
  const ticks = powers.length > 1 ? powers.map((power) => [10 ** power, unit ? text(10 ** power) : asDecade(power)])
    : distinct([least, most]).map((value) => [value, text(value)]);
  return { type: "log", range, ticks };
}

// A log axis has no zero, and past 10⁸ ULPs no digit of a float32 is right. What lies beyond is drawn at the ends.
function errorAxis(axis, values, least, most) {
  const top = Math.min(Math.max(Math.ceil(Math.log10(most)), 1), 8);
  const ticks = steps(-2, top).map((power) => [10 ** power, asDecade(power)]);
  ticks[0][1] = `≤ ${ticks[0][1]}`;
  if (most > 10 ** top) ticks.at(-1)[1] = `≥ ${ticks.at(-1)[1]}`;
  return { type: "log", range: [0.005, 2 * 10 ** top], ticks, place: (value) => Math.min(Math.max(value, 0.01), 10 ** top) };
}

// Doubles span 600 powers of ten, and most of what matters happens near 1.
function magnitudeAxis(axis, values, least, most) {
  const place = (magnitude) => Math.asinh(Math.log10(magnitude) / 2);
  const range = [Math.min(place(least), -1) - 0.3, Math.max(place(most), 1) + 0.3];
  return { range, place, ticks: MAGNITUDES.map((power) => [place(10 ** power), asPower(power)]) };
}

function linearAxis({ label, unit }, values, least, most) {
  const [factor, prefix] = unit ? prefixOf(most) : [1, ""];
  return { label: unit ? `${label} (${prefix}${unit})` : label, place: (value) => value / factor };
}

function countAxis(axis, values, least, most) {
  const top = Math.max(most, 1);
  const ticks = top <= MOST_TICKS ? steps(0, top).map((count) => [count, String(count)]) : undefined;
  return { range: [-0.05 * top, 1.08 * top], ticks };
}

function categoryAxis(axis, values) {
  const names = distinct(values);
  const ticks = steps(0, names.length - 1, Math.ceil(names.length / 5)).map((at) => [at, names[at]]);
  return { range: [-0.4, names.length - 0.6], ticks, place: (name) => names.indexOf(name) };
}

const SCALES = { log: logAxis, error: errorAxis, magnitude: magnitudeAxis, linear: linearAxis, count: countAxis, category: categoryAxis };

// Without `range` or `ticks`, Bokeh chooses them.
function axisFor(axis, values) {
  const own = SCALES[axis.scale](axis, values, Math.min(...values), Math.max(...values));
  return { type: "linear", label: axis.label, place: (value) => value, ...own };
}
