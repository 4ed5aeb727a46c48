// What the search box means. Spaces join words that must all match, and commas part alternatives.

// As in `jnp.sort`, or `jax.lax.top_k`: an op's name here has no such start.
const NAMESPACE = /^(jax\.numpy|jnp|numpy|np|jax)\./;

function searchOf(text) {
  const plain = text.toLowerCase().replace(/(?<=\d),(?=\d{3}\b)/g, "");
  return plain.split(",").map((part) => {
    const words = part.split(/\s+/).filter(Boolean).map((word) => word.replace(NAMESPACE, ""));
    const [dtype, mode] = [report.dtypes, report.modes].map((names) => words.find((word) => names.includes(word)));
    return { dtype, mode, words: words.filter((word) => word !== dtype && word !== mode) };
  }).filter(({ dtype, mode, words }) => dtype || mode || words.length);
}

// The filters once for each alternative. A dtype or a mode among its words stands for that filter.
function alternatives(filters) {
  const own = searchOf(filters.q ?? "").map(({ dtype, mode, words }) =>
    ({ ...filters, dtype: filters.dtype || dtype, mode: filters.mode || mode, words }));
  return own.length ? own : [{ ...filters, words: [] }];
}

const hasWords = (text, words) => words.every((word) => text.includes(word));
