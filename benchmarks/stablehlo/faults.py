"""The faults that `broken_compiler` is given, one at a time."""

from typing import Any

FAULTS: list[dict[str, Any]] = [
    {"op": "stablehlo.scatter", "effect": "wrong"},
    {"op": "stablehlo.reduce_window", "effect": "segfault", "size": 2**14},
    {"op": "stablehlo.gather", "effect": "error"},
    {"op": "stablehlo.dot_general", "effect": "wrong", "dtype": "bf16"},
    {"op": "stablehlo.compare", "effect": "wrong", "dtype": "i32"},
    {"op": "stablehlo.maximum", "effect": "segfault"},
    {"op": "stablehlo.while", "effect": "error"},
    {"op": "stablehlo.exponential", "effect": "wrong", "size": 2**14},
    {"op": "stablehlo.sort", "effect": "segfault", "dtype": "bf16"},
    {"op": "stablehlo.iota", "effect": "wrong"},
]
