"""A made-up analysis of sensor readings, in the style of a user's script: python pipeline.py [FAULT [jit]]

It is clean unless it is asked for one of the stages that meet a fault: cumsum, average or gcd. With `jit`,
that stage runs deep inside a jitted loop. Each line that is to be blamed ends in a comment that says so.
"""

import functools
import sys
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

Array = Any

CHANNELS = 8
SAMPLES = 2500
RATE = 250.0
WINDOW = 125
HIDDEN = 16
EPOCHS = 300


class Model(NamedTuple):
    first: Array
    first_bias: Array
    second: Array
    second_bias: Array


def show(name: str, value: Array) -> None:
    print(f"{name:24}{np.array2string(np.asarray(value).ravel()[:4], precision=6)}")


def simulate(seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    time = jnp.arange(SAMPLES) / RATE
    pitches = jnp.linspace(2.0, 30.0, CHANNELS)
    phases = jnp.asarray(rng.uniform(0, 6.28, CHANNELS).astype(np.float32))
    waves = jnp.sin(2 * jnp.pi * pitches[:, None] * time[None, :] + phases[:, None])
    envelope = jnp.exp(-0.1 * time) + 0.2
    drift = jnp.outer(jnp.linspace(-1.0, 1.0, CHANNELS), time) * 0.05
    noise = jnp.asarray(rng.normal(0, 0.2, (CHANNELS, SAMPLES)).astype(np.float32))
    readings = waves * envelope + drift + noise
    readings = readings.at[2, 100:110].set(jnp.nan)
    readings = readings.at[5, 700].add(25.0)
    return time, readings


def fill_gaps(readings: Array) -> Array:
    missing = jnp.isnan(readings)
    means = jnp.nanmean(readings, axis=1, keepdims=True)
    show("missing", missing.sum(axis=1))
    return jnp.where(missing, means, readings)


def clip_spikes(readings: Array) -> Array:
    centre = jnp.median(readings, axis=1, keepdims=True)
    spread = jnp.median(jnp.abs(readings - centre), axis=1, keepdims=True)
    limit = 6 * 1.4826 * spread
    spikes = jnp.abs(readings - centre) > limit
    show("spikes", jnp.count_nonzero(spikes))
    return jnp.clip(readings, centre - limit, centre + limit)


def detrend(time: Array, readings: Array) -> Array:
    design = jnp.stack([jnp.ones_like(time), time], axis=1)
    normal = design.T @ design
    slopes = jnp.linalg.solve(normal, design.T @ readings.T)
    show("slopes", slopes[1])
    return readings - (design @ slopes).T


def standardise(readings: Array) -> Array:
    mean = readings.mean(axis=1, keepdims=True)
    deviation = readings.std(axis=1, keepdims=True)
    show("deviation", deviation)
    return (readings - mean) / jnp.maximum(deviation, 1e-6)


def smooth(readings: Array) -> Array:
    kernel = jnp.hanning(9)
    kernel = kernel / kernel.sum()
    return jax.vmap(lambda row: jnp.convolve(row, kernel, mode="same"))(readings)


def spectrum(readings: Array) -> tuple[Array, Array]:
    frames = readings.reshape(CHANNELS, -1, WINDOW)
    tapered = frames * jnp.hamming(WINDOW)
    power = jnp.abs(jnp.fft.rfft(tapered, axis=-1)) ** 2
    frequencies = jnp.fft.rfftfreq(WINDOW, 1 / RATE)
    show("peak", frequencies[jnp.argmax(power.mean(axis=1), axis=1)])
    return frequencies, power


def band_powers(frequencies: Array, power: Array) -> Array:
    bands = []
    for low, high in ((0, 4), (4, 8), (8, 13), (13, 30), (30, 125)):
        inside = (frequencies >= low) & (frequencies < high)
        bands.append(jnp.sum(power * inside, axis=-1))
    stacked = jnp.stack(bands, axis=-1)
    return jnp.log1p(stacked / stacked.sum(axis=-1, keepdims=True))


def entropy(power: Array) -> Array:
    share = power / jnp.sum(power, axis=-1, keepdims=True)
    return -jnp.sum(share * jnp.log2(share + 1e-12), axis=-1)


def moments(readings: Array) -> Array:
    frames = readings.reshape(CHANNELS, -1, WINDOW)
    centred = frames - frames.mean(axis=-1, keepdims=True)
    variance = jnp.var(frames, axis=-1)
    skew = jnp.mean(centred**3, axis=-1) / variance**1.5
    kurtosis = jnp.mean(centred**4, axis=-1) / jnp.square(variance)
    crossings = jnp.mean(jnp.diff(jnp.sign(frames), axis=-1) != 0, axis=-1)
    reach = jnp.ptp(frames, axis=-1)
    return jnp.stack([jnp.sqrt(variance), skew, kurtosis, crossings, reach], axis=-1)


def principal_axes(features: Array) -> Array:
    covariance = jnp.cov(features, rowvar=False)
    strengths, axes = jnp.linalg.eigh(covariance)
    order = jnp.argsort(-strengths)
    explained = jnp.cumsum(strengths[order]) / jnp.trace(covariance)
    show("explained", explained)
    return features @ axes[:, order[:4]]


def distances(points: Array, centres: Array) -> Array:
    offsets = points[:, None, :] - centres[None, :, :]
    return jnp.linalg.norm(offsets, axis=-1)


def cluster(points: Array) -> Array:
    centres = points[::40]
    for _ in range(20):
        nearest = jnp.argmin(distances(points, centres), axis=1)
        members = nearest[:, None] == jnp.arange(len(centres))
        weights = members.astype(jnp.float32)
        totals = jnp.einsum("nk,nd->kd", weights, points)
        centres = totals / jnp.maximum(weights.sum(axis=0), 1.0)[:, None]
    show("cluster sizes", jnp.bincount(nearest, length=len(centres)))
    return nearest


@jax.jit
def kalman(row: Array) -> Array:
    def update(state: tuple[Array, Array], reading: Array) -> tuple[tuple[Array, Array], Array]:
        estimate, doubt = state
        doubt = doubt + 0.01
        gain = doubt / (doubt + 0.25)
        estimate = estimate + gain * (reading - estimate)
        return (estimate, (1 - gain) * doubt), estimate

    return jax.lax.scan(update, (row[0], jnp.ones(())), row)[1]


def new_model(inputs: int) -> Model:
    first, second = jax.random.split(jax.random.PRNGKey(0))
    return Model(
        jax.random.normal(first, (inputs, HIDDEN)) / jnp.sqrt(inputs),
        jnp.zeros(HIDDEN),
        jax.random.normal(second, (HIDDEN, CHANNELS)) / jnp.sqrt(HIDDEN),
        jnp.zeros(CHANNELS),
    )


def logits(model: Model, features: Array) -> Array:
    hidden = jnp.tanh(features @ model.first + model.first_bias)
    return jnp.dot(hidden, model.second) + model.second_bias


def loss(model: Model, features: Array, labels: Array) -> Array:
    scores = logits(model, features)
    scores = scores - scores.max(axis=1, keepdims=True)
    likelihood = scores - jnp.log(jnp.exp(scores).sum(axis=1, keepdims=True))
    picked = jnp.take_along_axis(likelihood, labels[:, None], axis=1)
    return -picked.mean() + 1e-3 * jnp.sum(jnp.square(model.first))


@jax.jit
def train_step(model: Model, speed: Model, features: Array, labels: Array) -> tuple[Model, Model, Array]:
    value, slope = jax.value_and_grad(loss)(model, features, labels)
    speed = Model(*(0.9 * old + new for old, new in zip(speed, slope)))  # noqa: B905
    return Model(*(weight - 0.05 * step for weight, step in zip(model, speed))), speed, value  # noqa: B905


def train(features: Array) -> Array:
    labels = jnp.repeat(jnp.arange(CHANNELS), len(features) // CHANNELS)
    model = new_model(features.shape[1])
    speed = Model(*map(jnp.zeros_like, model))
    for epoch in range(EPOCHS):
        model, speed, value = train_step(model, speed, features, labels)
        if epoch % 100 == 0:
            show(f"loss at {epoch}", value)
    guesses = jnp.argmax(logits(model, features), axis=1)
    confusion = jnp.zeros((CHANNELS, CHANNELS), jnp.int32).at[labels, guesses].add(1)
    show("right", jnp.diagonal(confusion))
    return jnp.mean(guesses == labels)


def diffuse(readings: Array) -> Array:
    field = jnp.pad(readings[:, :62], ((1, 1), (1, 1)))
    for _ in range(50):
        across = jnp.roll(field, 1, axis=0) + jnp.roll(field, -1, axis=0)
        along = jnp.roll(field, 1, axis=1) + jnp.roll(field, -1, axis=1)
        field = field + 0.1 * (across + along - 4 * field)
    return field[1:-1, 1:-1]


def coupling(readings: Array) -> Array:
    correlation = jnp.corrcoef(readings)
    links = jnp.triu(jnp.abs(correlation), 1)
    degree = jnp.diag((links + links.T).sum(axis=1))
    laplacian = degree - links - links.T
    show("strongest link", jnp.max(links))
    return jnp.linalg.eigvalsh(laplacian + jnp.eye(CHANNELS))


def quantiles(readings: Array) -> Array:
    ordered = jnp.sort(readings[0])
    levels = jnp.array([-1.0, 0.0, 1.0])
    show("below", jnp.searchsorted(ordered, levels))
    counts, _ = jnp.histogram(readings[1], bins=10)
    show("histogram", counts)
    return jnp.percentile(readings, jnp.array([5.0, 50.0, 95.0]))


def resample(time: Array, readings: Array) -> Array:
    coarse = jnp.linspace(0.0, 9.0, 200)
    values = jnp.interp(coarse, time, readings[3])
    show("steepest", jnp.max(jnp.abs(jnp.asarray(jnp.gradient(values)))))
    return jnp.polyval(jnp.array([0.5, -1.0, 2.0]), values)


def phase_lag(readings: Array) -> Array:
    first, second = jnp.fft.rfft(readings[0]), jnp.fft.rfft(readings[1])
    cross = first * jnp.conj(second)
    angles = jnp.angle(cross[1:40])
    return jnp.arctan2(jnp.sin(angles).mean(), jnp.cos(angles).mean())


def checksum(readings: Array) -> Array:
    codes = jnp.round(readings * 100).astype(jnp.int32)
    mixed = (codes ^ (codes >> 3)) & 0xFFF
    return jnp.sum(mixed % 251, axis=1)


def energy(readings: Array) -> Array:
    squares = jnp.square(readings).ravel()
    running = jnp.cumsum(squares)  # blame cumsum
    return running[-1] / squares.size


def ensemble_mean(readings: Array) -> Array:
    members = jnp.resize(readings, (10, 4, 6, 9, 9, 9, 9, 9)) + 3
    trust = jnp.arange(1.0, 7.0)
    return jnp.average(members, 2, trust)  # blame average


def common_period(readings: Array) -> Array:
    ticks = jnp.round(readings * 1000).astype(jnp.int32)
    ticks = ticks.at[6, 1234].set(-(2**30)) * 2
    periods = jnp.gcd(ticks, jnp.full_like(ticks, 360))  # blame gcd
    return periods.max()


STAGES = {"cumsum": energy, "average": ensemble_mean, "gcd": common_period}


def rescale(readings: Array, gain: Array) -> Array:
    level = jnp.sqrt(jnp.mean(jnp.square(readings), axis=1, keepdims=True))
    return readings * gain / jnp.maximum(level, 1e-3)


def soften(readings: Array) -> Array:
    left = jnp.concatenate([readings[:, :1], readings[:, :-1]], axis=1)
    right = jnp.concatenate([readings[:, 1:], readings[:, -1:]], axis=1)
    return 0.5 * readings + 0.25 * (left + right)


def compress(readings: Array) -> Array:
    loud = jnp.abs(readings) > 1.5
    return jnp.where(loud, jnp.sign(readings) * (1.5 + jnp.tanh(jnp.abs(readings) - 1.5)), readings)


@functools.partial(jax.jit, static_argnames="stage")
def inspect(readings: Array, stage: str) -> Array:
    score = jnp.mean(jnp.abs(readings))
    if stage:
        result = STAGES[stage](readings)
        return score, result
    return score, score


@functools.partial(jax.jit, static_argnames="stage")
def refine(readings: Array, stage: str) -> Array:
    def turn(current: Array, gain: Array) -> tuple[Array, Array]:
        current = compress(soften(rescale(current, gain)))
        return current, inspect(current, stage)

    gains = jnp.linspace(0.9, 1.1, 3)
    refined, (scores, results) = jax.lax.scan(turn, readings, gains)
    return refined - refined.mean(), scores, results


def newton_root(target: Array) -> Array:
    def is_far(guess: Array) -> Array:
        return jnp.abs(guess * guess - target) > 1e-4

    def improve(guess: Array) -> Array:
        return 0.5 * (guess + target / guess)

    return jax.lax.while_loop(is_far, improve, target + 1.0)


def sensitivity(readings: Array) -> Array:
    def roughness(gains: Array) -> Array:
        scaled = readings[:, :200] * gains[:, None]
        return jnp.sum(jnp.square(jnp.diff(scaled, axis=1))) + jnp.sum(jnp.cos(gains))

    return jax.grad(roughness)(jnp.ones(CHANNELS))


def forecast(readings: Array) -> Array:
    lags = jnp.stack([readings[0, lag : lag + 2000] for lag in range(6)], axis=1)
    wanted = readings[0, 6:2006]
    gram = lags.T @ lags + 10.0 * jnp.identity(6)
    factor = jnp.linalg.cholesky(gram)
    weights = jnp.linalg.solve(factor.T, jnp.linalg.solve(factor, lags.T @ wanted))
    recent = readings[0, -6:]
    for _ in range(10):
        recent = jnp.append(recent[1:], jnp.vdot(weights, recent))
    return recent


def rank_channels(readings: Array) -> Array:
    loudness = jnp.max(readings, axis=1) - jnp.min(readings, axis=1)
    order = jnp.flip(jnp.argsort(loudness))
    show("all finite", jnp.all(jnp.isfinite(readings)))
    return jnp.take(loudness, order)


def features_of(readings: Array) -> Array:
    frequencies, power = spectrum(readings)
    parts = [band_powers(frequencies, power), entropy(power)[..., None], moments(readings)]
    table = jnp.concatenate(parts, axis=-1)
    table = table.reshape(-1, table.shape[-1])
    return (table - table.mean(axis=0)) / (table.std(axis=0) + 1e-6)


def prepare() -> tuple[Array, Array]:
    time, readings = simulate(seed=7)
    readings = fill_gaps(readings)
    readings = clip_spikes(readings)
    readings = detrend(time, readings)
    readings = standardise(readings)
    readings = smooth(readings)
    show("prepared", readings)
    return time, readings


def describe(time: Array, readings: Array) -> None:
    show("quantiles", quantiles(readings))
    show("resampled", resample(time, readings))
    show("phase lag", phase_lag(readings))
    show("coupling", coupling(readings))
    show("ranking", rank_channels(readings))
    show("checksum", checksum(readings))


def learn(readings: Array) -> None:
    features = features_of(readings)
    points = principal_axes(features)
    cluster(points)
    show("accuracy", train(features))
    show("forecast", forecast(readings))


def filter_all(readings: Array) -> None:
    show("kalman", kalman(readings[0, :250]))
    show("diffused", diffuse(readings))
    show("sensitivity", sensitivity(readings))
    show("root", newton_root(jnp.abs(readings).max()))


def main() -> None:
    stage, how = (*sys.argv[1:], "", "")[:2]
    time, readings = prepare()
    refined, scores, results = refine(readings, stage if how == "jit" else "")
    show("scores", scores)
    show("results", results)
    if stage and how != "jit":
        show(stage, STAGES[stage](refined))
    describe(time, readings)
    learn(readings)
    filter_all(refined)
    print("done")


if __name__ == "__main__":
    main()
