"""A StableHLO module in a file, which takes the place of a script."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness.blame.heard import FunctionRun, runnable
from harness.blame.script import Script
from harness.checks.modules import Sent
from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.errors import UsageError
from harness.core.outcome import Raised, Returned
from harness.core.text import count
from harness.generate.arrays import expand
from harness.generate.modules import ValueClass, generated
from harness.isolation.sandbox import Sandbox
from harness.oracle.evidence import cast
from harness.stablehlo.blocks import Value
from harness.stablehlo.parsing import Inlined
from harness.stablehlo.tensors import ModuleError, array_type
from harness.worker.locations import PLACE_MARK
from harness.worker.lowerings import as_array, as_text

OP = "module.main"
# What is NaN on signed inputs, such as a square root, is judged on positive ones.
_GENERATED: tuple[ValueClass, ...] = ("signed", "positive")


def is_module_file(script: Script) -> bool:
    return not script.is_module and script.program.lower().endswith(".mlir")


def _loaded(path: str) -> list[Array]:
    try:
        loaded = np.load(path)
        return [loaded] if isinstance(loaded, np.ndarray) else [*loaded.values()]
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise UsageError(f"{path}: a module's inputs are .npy or .npz files of numbers: {error}") from None


def _fitted(array: Array, value: Value, number: int) -> Array:
    shape, dtype = array_type(value.type)
    wanted = dtypes.numpy_dtype(dtype)
    if array.dtype.kind == "V" and array.itemsize == wanted.itemsize and not dtypes.info(dtype).in_numpy:
        # NumPy saves a dtype that it lacks, such as bfloat16, as raw bytes.
        array = array.view(wanted)
    elif array.dtype.kind in "biufc" and (dtypes.is_inexact(dtype) or (array.astype(wanted) == array).all()):
        array = cast(array, dtype) if array.dtype.kind != "c" or dtypes.is_complex(dtype) else array
    if (array.shape, array.dtype) != (shape, wanted):
        raise UsageError(
            f"input {number} is {array.dtype}{[*array.shape]}, and the module takes {value.type}"
        )
    return np.array(array, order="C")


@dataclass(frozen=True)
class ModuleFile:
    """Its script's arguments are files of inputs."""

    script: Script

    def _text(self, sandbox: Sandbox) -> str:
        """In generic form. An op that has no location of its own has its line in the file."""
        path = self.script.program
        try:
            written = Path(path).read_text(encoding="utf-8-sig")
        except UnicodeError as error:
            raise UsageError(f"{path} is not the text of a module, in UTF-8: {error}") from None
        outcome, _ = sandbox.ask({"verb": "read", "x64": False}, [as_array(written)])
        if not isinstance(outcome, Returned):
            said = outcome.message if isinstance(outcome, Raised) else outcome.detail
            raise UsageError(f"{path} does not parse: " + said.replace('"-":', f"{path}:"))
        return as_text(outcome.arrays[0]).replace(f'{PLACE_MARK}["-",', f"{PLACE_MARK}[{json.dumps(path)},")

    def runs(self, sandbox: Sandbox, seed: int = 0) -> list[FunctionRun]:
        """On the inputs that were given, or else on two sets of generated ones. `sandbox` has a JAX."""
        path = self.script.program
        try:
            text = runnable(self._text(sandbox))
            main = Inlined(text).main
            for value in (*main.arguments, *main.results):
                array_type(value.type)
        except ModuleError as error:
            raise UsageError(f"{path} cannot be run: {error}") from None
        if given := [array for file in self.script.arguments for array in _loaded(file)]:
            if len(given) != len(main.arguments):
                raise UsageError(f"{path} takes {count(len(main.arguments), 'input')}, and got {len(given)}")
            sets = [[_fitted(*pair, i) for i, pair in enumerate(zip(given, main.arguments, strict=True))]]
        else:
            sets = [
                [expand(generated(value, seed + i, values)) for i, value in enumerate(main.arguments)]
                for values in _GENERATED[: None if main.arguments else 1]
            ]
        return [FunctionRun(OP, path, Sent(text, inputs, place=(path, 1))) for inputs in sets]
