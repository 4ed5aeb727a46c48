// The view, as the URL's fragment keeps it: #/VIEW/NAME?PARAMETERS.

function href(view, name, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return `#/${view}${name ? `/${encodeURIComponent(name)}` : ""}${query ? `?${query}` : ""}`;
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function currentRoute() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const [view, ...rest] = path.split("/");
  const name = decoded(rest.join("/"));
  const parameters = Object.fromEntries(new URLSearchParams(query));
  return {
    view: view || "overview",
    name,
    parameters,
    with: (changes) => href(view, name, { ...parameters, ...changes }),
  };
}

// For a change too small for the Back button to stop at.
function amendRoute(changes) {
  history.replaceState(history.state, "", currentRoute().with(changes));
}

// Sets a view's form from the URL, and returns the filters. A value that this report lacks stays in force and
// in sight, so that a link from another report shows nothing rather than everything.
function readFilters(view, route) {
  const filters = {};
  for (const field of view.querySelector("form").elements) {
    const value = filters[field.name] = route.parameters[field.name] ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value)) {
      field.append(h("option", { value }, value));
    }
    if (field.value !== value) field.value = value;
  }
  filters.any = Object.keys(route.parameters).some((name) => name !== "open" && route.parameters[name]);
  view.querySelector(".clear").hidden = !filters.any;
  return filters;
}

function setUpFilters(form, redraw) {
  const options = (values) => values.map((value) => h("option", { value }, value));
  form.elements.dtype.append(...options(report.dtypes));
  form.elements.mode.append(...options(report.modes));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    amendRoute({ [target.name]: target.value });
    redraw();
  });
}
