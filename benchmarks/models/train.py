"""Trains a small CNN with Flax and Optax. Its arguments may be `bfloat16`, and `typed` for a typed key."""
# mypy: ignore-errors

import sys

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax

DTYPE = jnp.bfloat16 if "bfloat16" in sys.argv else jnp.float32
new_key = jax.random.key if "typed" in sys.argv else jax.random.PRNGKey


class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        x = nn.Conv(8, (3, 3), dtype=DTYPE)(x)  # convolution
        x = nn.relu(nn.LayerNorm(dtype=DTYPE)(x))
        x = nn.max_pool(x, (2, 2), (2, 2))  # pooling
        x = nn.Dense(32, dtype=DTYPE)(x.reshape(len(x), -1))
        x = jnp.tanh(x)  # fused-backward
        best, where = jax.lax.top_k(x, 8)  # top-k
        x = jnp.concatenate([x, best * jnp.cos(where).astype(DTYPE)], 1)
        return nn.Dense(10, dtype=DTYPE)(x).astype(jnp.float32)


net, optimiser = Net(), optax.adam(1e-2)


@jax.jit
def train_step(weights, state, key, images, labels):
    key, own = jax.random.split(key)
    images = images + 0.1 * jax.random.normal(own, images.shape)  # normal

    def loss(weights):
        return optax.softmax_cross_entropy_with_integer_labels(net.apply(weights, images), labels).mean()

    value, gradients = jax.value_and_grad(loss)(weights)
    updates, state = optimiser.update(gradients, state)
    return optax.apply_updates(weights, updates), state, key, value


rng, key = np.random.default_rng(0), new_key(0)
images, labels = rng.normal(size=(16, 12, 12, 3)).astype("float32"), rng.integers(0, 10, 16)
weights = net.init(key, images)
state = optimiser.init(weights)
for _ in range(5):
    weights, state, key, value = train_step(weights, state, key, images, labels)
print(f"loss {value:.4f}")
