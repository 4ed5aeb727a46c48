"""Judges a made-up result in this process, with no worker."""

import numpy as np

from harness.core.case import Call, Case, Data, term_of
from harness.core.outcome import Returned
from harness.core.recipe import Recipe
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.oracle.derivatives import judge_derivative
from harness.oracle.describe import describe
from harness.oracle.evidence import Evidence, Undecided
from harness.oracle.judge import judge
from harness.spec.backend import Backend, Target
from harness.spec.catalogue import load_catalogue
from harness.spec.settings import BackendSettings
from harness.worker.terms import evaluate, form_of, leaves

OPS = load_catalogue().ops


def returned(result):
    return Returned(form_of(result), [np.asarray(item) for item in leaves(result)])


def numpy_reference(case, arrays):
    inputs = [a.item() if data.weak else a.copy() for data, a in zip(case.inputs, arrays, strict=True)]
    return returned(evaluate(np, case.request()["calls"], inputs))


def backend_of(library):
    description = {
        "library": library,
        "modes": ["eager"],
        "missing_dtypes": {},
        "platform": "cpu",
        "found_in": "",
    }
    target = Target("test", BackendSettings(module="jax.numpy" if library == "jax" else "numpy"), 1, 1, "")
    return Backend.described(target, description | dict.fromkeys(["version", "python", "numpy"], "1"))


def verdict(
    op, function, shape=(1000,), dtype="float32", values="ordinary", library="numpy", inputs=None, picks=None
):
    """For a backend whose op is `function`: pass, undecided, or the failure's grade or cause.

    `inputs` replace the generated arrays. `picks` gives options, and varies arguments, by name.
    """
    shape = np.shape(inputs[0]) if inputs else shape
    recipe = Recipe(op, dtype, "eager", shape, picks or {}, values=values, seed=3)
    case = Space(OPS[op], (dtype,), ("eager",), 1, 1, library).build(recipe)
    arrays = [np.array(item, dtype) for item in inputs] if inputs else expand_all(case)
    args, split = [*case.call.bind([array.copy() for array in arrays]).items()], case.call.positional
    with np.errstate(all="ignore"):
        result = function(*(value for _, value in args[:split]), **dict(args[split:]))
    return verdict_on(case, arrays, result, library)


def verdict_on(case, arrays, result, library):
    evidence = Evidence(OPS[case.op], backend_of(library), case, arrays, numpy_reference)
    with np.errstate(all="ignore"):
        try:
            deviations = (judge_derivative if case.derivative else judge)(evidence, returned(result))
        except Undecided:
            return "undecided"
        if not deviations:
            return "pass"
        failure = describe(evidence, deviations[0], deviations[0].failing)
    return failure.grade or failure.cause


def verdict_of_call(op, result, *args, **options):
    """JAX's rules, on one call."""
    return verdict_on(*case_of_call(op, *args, **options), result, "jax")


def case_of_call(op, *args, derivative=None, **options):
    """A case and its arrays. The operands are the arrays among `args` of the first one's kind."""
    inputs, arrays, terms = [], [], {}
    for name, value in zip(OPS[op].args, args, strict=True):
        terms[name] = {"input": len(inputs)} if isinstance(value, np.ndarray) else term_of(value)
        if isinstance(value, np.ndarray):
            operand = not inputs or value.dtype.kind == arrays[0].dtype.kind
            inputs.append(Data(name, value.shape, value.dtype.name, operand=operand))
            arrays.append(value)
    call = Call(op, terms | {name: term_of(value) for name, value in options.items()}, len(args))
    mode = "grad" if derivative else "eager"
    case = Case(op, inputs[0].dtype, mode, tuple(inputs), (call,), derivative=derivative)
    return case, arrays
