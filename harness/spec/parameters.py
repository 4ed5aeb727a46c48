"""Which of JAX's functions and parameters the specs leave out."""

import itertools
from functools import cache

from harness.core.functions import BUILTIN_SPECS
from harness.spec.op import OpSpec


@cache
def jax_parameters() -> dict[str, list[str]]:
    rows = (line.split("\t") for line in (BUILTIN_SPECS / "jax" / "parameters.tsv").read_text().splitlines())
    return {op: names for op, *names in rows}


def without_a_spec() -> dict[str, str]:
    """The functions that are not checked, each with the reason."""
    lines = (BUILTIN_SPECS / "jax" / "unchecked.tsv").read_text().splitlines()
    return dict(line.split("\t") for line in lines)


def not_exercised(spec: OpSpec) -> list[str]:
    names = jax_parameters().get(spec.name, [])
    by_position = len(list(itertools.takewhile(lambda name: name[0] != "*", names[: len(spec.args)])))
    return [name for name in names[by_position:] if name not in spec.options and name[0] not in "*_"]
