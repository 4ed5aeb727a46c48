"""Writes a finding's StableHLO as a file that the ecosystem's tools take as it is."""

import re
import textwrap
from collections.abc import Sequence

import numpy as np

from harness.core import dtypes
from harness.core.finding import Finding, Grade
from harness.core.lowering import Module, Tensor
from harness.core.text import one_line
from harness.spec.backend import Backend
from harness.stablehlo.tensors import array_of, shape_and_dtype

# A larger result is compared through a file, and not on the command line.
_ON_THE_COMMAND_LINE = 64
_IREE_COMPILE = (
    "iree-compile {file} -o module.vmfb --iree-input-type=stablehlo --iree-input-demote-f64-to-f32=false "
    "--iree-hal-target-device=local --iree-hal-local-target-device-backends=llvm-cpu "
    "--iree-llvmcpu-target-cpu=host"
)
_IREE_RUN = "iree-run-module --module=module.vmfb --function="
_THRESHOLDS = {"float16": "f16", "bfloat16": "bf16", "float32": "f32", "float64": "f64"}


def _constants(tensors: Sequence[Tensor], prefix: str) -> tuple[list[str], str, str]:
    """The lines that define them, and the lists of their names and types."""
    lines = [f"%{prefix}{i} = stablehlo.constant {t.literal} : {t.type}" for i, t in enumerate(tensors)]
    return lines, ", ".join(f"%{prefix}{i}" for i in range(len(tensors))), ", ".join(t.type for t in tensors)


def _function(name: str, results: Sequence[str], body: Sequence[str], returned: str) -> list[str]:
    types = ", ".join(results)
    ending = f"return {returned} : {types}" if results else "return"
    return [
        f"  func.func public @{name}() -> ({types}) {{",
        *(f"    {line}" for line in (*body, ending)),
        "  }",
    ]


def _main(inputs: Sequence[Tensor], results: Sequence[str]) -> list[str]:
    lines, names, types = _constants(inputs, "given")
    hidden = ", ".join(f"%input{i}" for i in range(len(inputs)))
    if inputs:
        lines.append("// This keeps a compiler from working out the result as it compiles.")
        lines.append(f"{hidden} = stablehlo.optimization_barrier {names} : {types}")
    returned = ", ".join(f"%result{i}" for i in range(len(results)))
    lines.append(
        f"{returned + ' = ' if results else ''}call @fault({hidden}) : ({types}) -> ({', '.join(results)})"
    )
    return _function("main", results, lines, returned)


def _expected(tensors: Sequence[Tensor]) -> list[str]:
    lines, names, _ = _constants(tensors, "expected")
    return _function("expected", [each.type for each in tensors], lines, names)


def _iree_value(tensor: Tensor) -> str:
    array = array_of(tensor)
    numbers = array.astype(int if array.dtype.kind == "b" else dtypes.info(array.dtype.name).numpy_stand_in)
    # IREE's results have no sign, whatever the module's types say.
    signless = numbers.astype(numbers.dtype.name.removeprefix("u")).reshape(-1)
    return f"{tensor.type[len('tensor<') : -1].replace('ui', 'i')}={','.join(map(str, signless))}"


def _iree_runs(module: Module) -> list[str]:
    expected = module.expected
    if not expected:
        return [f"{_IREE_RUN}main"]
    types = [shape_and_dtype(each.type) for each in expected]
    floats = sorted({_THRESHOLDS[name] for _, name in types if name in _THRESHOLDS and module.tolerance})
    within = "".join(f" --expected_{name}_threshold={module.tolerance:.3g}" for name in floats)
    within += " --expected_rtol=0" if floats else ""
    if all(
        0 < np.prod(shape) <= _ON_THE_COMMAND_LINE and not dtypes.is_complex(name) for shape, name in types
    ):
        return [f"{_IREE_RUN}main{''.join(f' --expected_output={_iree_value(t)}' for t in expected)}{within}"]
    files = [f"@expected{i}.bin" for i in range(len(expected))]
    typed = (
        f"'{t.type[len('tensor<') : -1].replace('ui', 'i')}={file}'"
        for t, file in zip(expected, files, strict=True)
    )
    return [
        f"{_IREE_RUN}expected{''.join(f' --output={file}' for file in files)}",
        f"{_IREE_RUN}main{''.join(f' --expected_output={each}' for each in typed)}{within}",
    ]


def _usage(module: Module, file: str, grade: Grade) -> list[str]:
    if re.search(r'= "?mhlo\.', module.text):
        return ["This JAX lowers to MHLO, which came before StableHLO. Tools for StableHLO do not take it."]
    compiling = _IREE_COMPILE.format(file=file)
    if module.inputs is None:
        return ["Its inputs are too large to hold here. The Python reproducer makes them.", f"  {compiling}"]
    legalised = f"stablehlo-opt --chlo-legalize-to-stablehlo {file} | stablehlo-translate --interpret"
    due = ", and @expected has the right result" if module.expected else ""
    # IREE's comparison takes -0 for 0, so such a result is printed instead.
    runs = [f"{_IREE_RUN}main"] if grade == "sign of zero" else _iree_runs(module)
    return [
        f"@main calls @fault on its inputs{due}. To run it:",
        f"  {legalised if 'chlo.' in module.text else f'stablehlo-translate --interpret {file}'}",
        f"  {compiling}",
        *(f"  {command}" for command in runs),
    ]


def render(finding: Finding, backend: Backend, file: str) -> str | None:
    """`file` is its name, for the commands in its heading. None for a finding that has no module."""
    if (module := finding.module) is None:
        return None
    header = [
        f"{finding.case.op} on {backend.name}: {finding.message}",
        f"Seen with {backend.title} on {backend.platform}. {module.remark}",
    ]
    words = [line for text in header for line in textwrap.wrap(one_line(text, 600), 107)]
    if module.is_sharded:
        return "\n".join([*(f"// {line}" for line in words), module.text])
    if module.inputs is None:
        functions = [re.sub(r"@fault\b", "@main", module.text)]
    else:
        functions = [module.text, *_main(module.inputs, module.results)]
        functions += _expected(module.expected) if module.expected else []
    comments = [f"// {line}".rstrip() for line in (*words, "", *_usage(module, file, finding.failure.grade))]
    return "\n".join([*comments, "module {", *functions, "}", ""])
