"""`nn.dot_product_attention`. The case's shape is the query's: batch, position, head and feature."""

from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Site, Term, Tolerance, dtypes


def keys(context: Context, name: str, pick: Pick) -> Term:
    """Several heads of the query may share one of the keys."""
    batch, positions, heads, features = context.shape
    length = pick.one([min(max(positions, 2), 33), 1, 5, 8])
    return context.array(
        name, (batch, length, pick.one([heads, 1, heads // 2 if heads % 2 == 0 else 1]), features)
    )


def _key_shape(context: Context) -> Shape:
    return context.inputs[context.value("key")["input"]].shape


def values(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _key_shape(context))


def _logit_shape(context: Context, pick: Pick) -> Shape:
    batch, positions, heads, _ = context.shape
    return pick.one([batch, 1]), pick.one([heads, 1]), positions, _key_shape(context)[1]


def bias(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, _logit_shape(context, pick))


def first_key_kept(mask: Array) -> Array:
    return mask | (np.arange(mask.shape[-1]) == 0)


def mask(context: Context, name: str, pick: Pick) -> Term:
    return context.mask(name, _logit_shape(context, pick), structure="nn/attention.py:first_key_kept")


def lengths(context: Context, name: str, pick: Pick) -> Term:
    longest = context.shape[1] if name.startswith("query") else _key_shape(context)[1]
    return context.integers(name, context.shape[:1], 1, longest)


def window(context: Context, name: str, pick: Pick) -> Any:
    return pick.one([(1, 0), (0, 0), 1, (2, 5)])


def _before(lengths: Array, count: int) -> Array:
    return np.arange(count) < lengths[:, None]


def _by_head(query: Array, other: Array) -> Array:
    return np.repeat(other, query.shape[2] // other.shape[2], 2).transpose(0, 2, 1, 3)


def _logits(query: Array, key: Array, options: dict[str, Any]) -> Array:
    products = query.transpose(0, 2, 1, 3) @ _by_head(query, key).swapaxes(-1, -2)
    return np.asarray(products * options.get("scale", query.shape[-1] ** -0.5) + options.get("bias", 0))


def _is_seen(query: Array, key: Array, options: dict[str, Any]) -> Array:
    ahead = np.arange(key.shape[1]) - np.arange(query.shape[1])[:, None]
    back, forth = np.broadcast_to(options.get("local_window_size", np.inf), 2)
    is_seen = (
        (-back <= ahead) & (ahead <= (0 if options.get("is_causal") else forth)) & options.get("mask", True)
    )
    if "key_value_seq_lengths" in options:
        is_seen = is_seen & _before(options["key_value_seq_lengths"], key.shape[1])[:, None, None]
    return np.asarray(is_seen)


def attention(query: Array, key: Array, value: Array, **options: Any) -> Array:
    """NaN for a position that sees no key, where JAX promises nothing."""
    logits = np.where(_is_seen(query, key, options), _logits(query, key, options), -np.inf)
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    result = (weights / weights.sum(-1, keepdims=True) @ _by_head(query, value)).transpose(0, 2, 1, 3)
    if "query_seq_lengths" in options:
        return np.where(_before(options["query_seq_lengths"], query.shape[1])[..., None, None], result, 0)
    return np.asarray(result)


def bound(site: Site) -> Tolerance:
    """An error in a logit, which is summed in float32, is a relative one in its weight."""
    options = dict(site.evidence.args)
    query, key, value = (options.pop(name) for name in ("query", "key", "value"))
    sizes = _logits(abs(query), abs(key), options | {"bias": abs(options.get("bias", 0))}).max(-1)
    lost = 2 * Site(site.evidence, 0, "float32").growth(query.shape[-1]) * sizes.swapaxes(1, 2)[..., None]
    relative = lost + site.growth(key.shape[1]) + 8 * site.eps
    flushed = 4 * key.shape[1] * dtypes.float_info(site.dtype)[1]
    return Tolerance(
        np.where(relative > 0.5, np.nan, relative * attention(query, key, abs(value), **options) + flushed)
    )
