// Builds elements. A string child becomes a text node, so that no text is ever read as markup.

function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

// Children may be nested in lists, and any that is false or undefined is left out.
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child !== undefined));
  return element;
}

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en-US");
const counted = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
const distinct = (items) => [...new Set(items)];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const unseen = (text) => h("span", { class: "unseen" }, text);
const scrolling = (label, table) => h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, table);
const columnHeads = (names) => h("thead", {}, h("tr", {}, names.map((name) => h("th", { scope: "col" }, name))));

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function sign(state) {
  return h("span", { class: `sign ${state}`, "aria-hidden": "true" }, report.state[state].sign);
}

// `shown` may name a state more than once. `meanings` replaces the labels.
function legend(shown, meanings = {}) {
  const states = report.states.filter((state) => shown.includes(state.name));
  return h("ul", { class: "legend" }, states.map(({ name, label, meaning }) =>
    h("li", { title: meanings[name] ? undefined : meaning }, sign(name), " ", meanings[name] ?? label)));
}

// Links that each set one parameter of the view. `options` are pairs of a value and its label.
function tabs(label, route, parameter, current, options) {
  return h("nav", { class: "tabs", "aria-label": label }, options.map(([value, text]) => h("a", {
    href: route.with({ [parameter]: value }),
    id: `tab-${parameter}-${encodeURIComponent(value)}`,
    "aria-current": value === current && "true",
  }, text)));
}
