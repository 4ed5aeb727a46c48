"""Training and inference steps in plain JAX. Each is given the backend's namespace as `xp`."""
# They run in the backend's interpreter, which may be Python 3.8.
# ruff: noqa: B905

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import jax


def modules_of(xp: Any) -> tuple[Any, Any, Any]:
    """`lax`, `nn` and `random`: the backend's own, where it has them."""
    return getattr(xp, "lax", jax.lax), getattr(xp, "nn", jax.nn), getattr(xp, "random", jax.random)


def cross_entropy(xp: Any, logits: Any, labels: Any) -> Any:
    _, nn, _ = modules_of(xp)
    chances = nn.log_softmax(logits.astype("float32"))
    return -xp.mean(xp.take_along_axis(chances, labels[..., None], -1))


def descended(loss: Callable[[list[Any]], Any], weights: list[Any]) -> list[Any]:
    """The loss, its gradients, and the weights after one step down them."""
    value, gradients = jax.value_and_grad(loss)(weights)
    return [value, *gradients, *(w - 0.1 * g for w, g in zip(weights, gradients))]


def mlp(xp: Any, weights: list[Any], x: Any, labels: Any) -> list[Any]:
    _, nn, _ = modules_of(xp)

    def loss(weights: list[Any]) -> Any:
        first, bias, second, last = weights
        hidden = nn.relu(xp.matmul(x, first) + bias)
        hidden = nn.gelu(xp.matmul(hidden, second))
        return cross_entropy(xp, xp.matmul(hidden, last), labels)

    means = squares = [xp.zeros_like(w) for w in weights]
    for step in (1, 2):
        value, gradients = jax.value_and_grad(loss)(weights)
        means = [0.9 * m + 0.1 * g for m, g in zip(means, gradients)]
        squares = [0.99 * v + 0.01 * xp.square(g) for v, g in zip(squares, gradients)]
        sizes = [xp.sqrt(v / (1 - 0.99**step)) + 1e-6 for v in squares]
        weights = [w - 0.01 * m / (1 - 0.9**step) / s for w, m, s in zip(weights, means, sizes)]
    return [value, *weights, *means, *squares]


def cnn(xp: Any, weights: list[Any], images: Any, labels: Any, key: Any) -> list[Any]:
    lax, nn, random = modules_of(xp)
    layout, window = ("NHWC", "HWIO", "NHWC"), (1, 2, 2, 1)

    def loss(weights: list[Any]) -> Any:
        first, gain, second, last = weights
        x = lax.conv_general_dilated(images, first, (1, 1), "SAME", dimension_numbers=layout)
        x = (x - xp.mean(x, (0, 1, 2))) * lax.rsqrt(xp.var(x, (0, 1, 2)) + 1e-5) * gain
        x = lax.reduce_window(nn.relu(x), -float("inf"), jax.lax.max, window, window, "VALID")
        x = lax.conv_general_dilated(x, second, (2, 2), "SAME", dimension_numbers=layout)
        x = lax.reduce_window(nn.relu(x), 0.0, jax.lax.add, window, window, "SAME") / 4
        x = xp.where(random.bernoulli(key.astype("uint32"), 0.8, x.shape), x / 0.8, 0)
        return cross_entropy(xp, xp.matmul(xp.mean(x, (1, 2)), last), labels)

    return descended(loss, weights)


def normalised(xp: Any, x: Any) -> Any:
    lax, _, _ = modules_of(xp)
    wide = x.astype("float32")
    return (wide * lax.rsqrt(xp.mean(xp.square(wide), -1, keepdims=True) + 1e-6)).astype(x.dtype)


def heads(xp: Any, x: Any, weights: list[Any]) -> list[Any]:
    """Queries, keys and values, each as (batch, position, head, feature)."""
    return [xp.matmul(normalised(xp, x), w).reshape(*x.shape[:2], 2, -1) for w in weights]


def block(xp: Any, x: Any, projected: list[Any], is_seen: Any, weights: list[Any]) -> Any:
    _, nn, _ = modules_of(xp)
    (queries, keys, values), (out, up, down) = projected, weights
    scores = xp.einsum("bqhf,bkhf->bhqk", queries, keys) / queries.shape[-1] ** 0.5
    shares = nn.softmax(xp.where(is_seen, scores, -1e9).astype("float32")).astype(x.dtype)
    x = x + xp.matmul(xp.einsum("bhqk,bkhf->bqhf", shares, values).reshape(x.shape), out)
    return x + xp.matmul(nn.silu(xp.matmul(normalised(xp, x), up)), down)


def transformer(xp: Any, weights: list[Any], tokens: Any) -> list[Any]:
    def loss(weights: list[Any]) -> Any:
        table = weights[0]
        x = xp.take(table, tokens[:, :-1], axis=0)
        is_seen = xp.tril(xp.ones((x.shape[1], x.shape[1]), bool))
        x = block(xp, x, heads(xp, x, weights[1:4]), is_seen, weights[4:])
        return cross_entropy(xp, xp.matmul(normalised(xp, x), table.T), tokens[:, 1:])

    return descended(loss, weights)


def decoder(xp: Any, weights: list[Any], first: Any, key: Any) -> list[Any]:
    lax, _, random = modules_of(xp)
    table, length = weights[0], 6

    def step(state: Any, given: Any) -> Any:
        (token, cache), (position, key) = state, given
        x = xp.take(table, token, axis=0)[:, None]
        queries, *latest = heads(xp, x, weights[1:4])
        cache = [lax.dynamic_update_slice_in_dim(c, new, position, 1) for c, new in zip(cache, latest)]
        x = block(xp, x, [queries, *cache], xp.arange(length) <= position, weights[4:])
        logits = xp.matmul(normalised(xp, x), table.T)[:, 0].astype("float32")
        best, candidates = lax.top_k(logits, 4)
        token = xp.take_along_axis(candidates, random.categorical(key, best)[:, None], 1)[:, 0]
        return (token, cache), (token, logits)

    empty = xp.zeros((len(first), length, 2, table.shape[1] // 2), table.dtype)
    keys = random.split(key.astype("uint32"), length)
    (_, cache), (tokens, logits) = lax.scan(step, (first, [empty, empty]), (xp.arange(length), keys))
    return [tokens, logits, *cache]


def lstm(xp: Any, weights: list[Any], sequence: Any, labels: Any) -> list[Any]:
    lax, nn, _ = modules_of(xp)

    def loss(weights: list[Any]) -> Any:
        from_input, from_state, last = weights

        def step(state: Any, x: Any) -> Any:
            hidden, cell = state
            gates = xp.einsum("bi,gio->gbo", x, from_input) + xp.einsum("bi,gio->gbo", hidden, from_state)
            cell = nn.sigmoid(gates[0] + 1) * cell + nn.sigmoid(gates[1]) * xp.tanh(2 * gates[2])
            hidden = nn.sigmoid(gates[3]) * xp.tanh(cell)
            return (hidden, cell), hidden

        start = xp.zeros((sequence.shape[1], len(last)), last.dtype)
        _, outputs = lax.scan(step, (start, start), sequence)
        return cross_entropy(xp, xp.matmul(outputs, last), labels)

    return descended(loss, weights)


def experts(xp: Any, weights: list[Any], x: Any, labels: Any) -> list[Any]:
    lax, nn, _ = modules_of(xp)

    def loss(weights: list[Any]) -> Any:
        router, inner, last = weights
        count, room = len(inner), len(x) // 2
        scores, chosen = lax.top_k(xp.matmul(x, router).astype("float32"), 2)
        seats = xp.cumsum(nn.one_hot(chosen.reshape(-1), count, dtype="int32"), 0) - 1
        seats = xp.take_along_axis(seats, chosen.reshape(-1, 1), 1).reshape(chosen.shape)
        seated = xp.zeros((count, room, x.shape[1]), x.dtype).at[chosen, seats].set(x[:, None], mode="drop")
        answers = nn.gelu(2 * xp.einsum("eti,eio->eto", seated, inner))
        answers = answers.at[chosen, seats].get(mode="fill", fill_value=0)
        mixed = xp.sum(answers * nn.softmax(scores).astype(x.dtype)[..., None], 1)
        return cross_entropy(xp, xp.matmul(x + mixed, last), labels)

    return descended(loss, weights)


def messages(xp: Any, weights: list[Any], nodes: Any, senders: Any, receivers: Any, labels: Any) -> list[Any]:
    _, nn, _ = modules_of(xp)
    ops, count = getattr(xp, "ops", jax.ops), len(nodes)

    def loss(weights: list[Any]) -> Any:
        along, update, last = weights
        sent = xp.tanh(xp.matmul(xp.concatenate([nodes[senders], nodes[receivers]], 1), along))
        degrees = xp.maximum(xp.bincount(receivers, length=count), 1).astype(nodes.dtype)
        mean = ops.segment_sum(sent, receivers, count) / degrees[:, None]
        largest = xp.maximum(ops.segment_max(sent, receivers, count), -1)
        updated = nodes + nn.elu(xp.matmul(xp.concatenate([mean, largest], 1), update))
        return cross_entropy(xp, xp.matmul(updated, last), labels)

    return descended(loss, weights)


def ode(xp: Any, weights: list[Any], start: Any) -> list[Any]:
    """Fits a field through fixed Runge-Kutta steps, and solves it again with a step that adapts."""
    lax, _, _ = modules_of(xp)

    def slope(weights: list[Any], y: Any) -> Any:
        return (
            xp.matmul(xp.tanh(xp.matmul(y, weights[0])), weights[1])
            - 0.5 * y
            + 0.1 * xp.sin(xp.roll(y, 1, 1))
        )

    def loss(weights: list[Any]) -> Any:
        def step(_: Any, y: Any) -> Any:
            a = slope(weights, y)
            b = slope(weights, y + a / 8)
            c = slope(weights, y + b / 8)
            return y + (a + 2 * b + 2 * c + slope(weights, y + c / 4)) / 24

        return xp.mean(xp.square(lax.fori_loop(0, 4, step, start).astype("float32")))

    def adapt(state: Any) -> Any:
        time, length, y, tries = state
        a = slope(weights, y)
        b = slope(weights, y + length.astype(y.dtype) * a)
        error = length * xp.max(xp.abs(b - a)).astype("float32")
        ahead = time + length, y + length.astype(y.dtype) * (a + b) / 2
        time, y = lax.cond(error < 0.2, lambda: ahead, lambda: (time, y))
        return time, length * xp.clip(xp.sqrt(0.1 / error), 0.3, 2), y, tries + 1

    beginning = xp.zeros((), "float32"), xp.full((), 0.5, "float32"), start, 0
    time, _, end, _ = lax.while_loop(lambda state: (state[0] < 1) & (state[3] < 12), adapt, beginning)
    return [*descended(loss, weights), time, end]
