import signal
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.checks.errors import compiler_crash, lacking, lacking_dtype
from harness.core.outcome import Raised
from harness.core.recipe import Recipe
from harness.generate.build import Space
from tests.judging import OPS, backend_of


def reason(message, kind="ValueError", **settings):
    space = Space(OPS["abs"], ("float32",), ("eager",), 1, 1, "numpy")
    case = space.build(Recipe("abs", "float32", "eager", (3,), {}, values="ordinary", seed=0))
    backend = backend_of("numpy")
    target = replace(backend.target, settings=backend.target.settings.model_copy(update=settings))
    return lacking(replace(backend, target=target), case, Raised((kind, "Exception"), message))


def crash(message):
    failure = compiler_crash(Raised(("RuntimeError", "Exception"), message))
    return failure and (failure.kind, failure.cause)


@pytest.mark.parametrize(
    "message",
    [
        "UNIMPLEMENTED: no kernel",
        "complex sorting is not yet implemented",
        "No FFI handler registered for a factorisation",
        "this device only supports rank 4",
        "these arrays only support mode='reduced'",
        "INTERNAL: Unsupported operation(s): stablehlo.sort. There is no handler for these.",
        "INTERNAL: MLX does not support float64 (F64).",
        "INTERNAL: Only float32 is supported on Metal",
        "INTERNAL: f64 dtype is not supported.",
        "INTERNAL: Unsupported CustomCall target: ResizeBilinear",
        "INTERNAL: Unsupported data type",
        "INTERNAL: stablehlo.fft is not yet supported",
        "failed to legalize operation 'stablehlo.reverse'",
        "Cannot convert a tensor, as the framework doesn't support float64.",
        "interior padding is not supported",
        "Non-hashable static arguments are not supported.",
        "Pure callbacks do not support JVP.",
    ],
)
def test_an_error_that_states_a_lack_is_unsupported(message):
    assert reason(f"{message}\nand a second line") == message


@pytest.mark.parametrize("message", ["shapes cannot be broadcast", "std::bad_cast", "axis is out of bounds"])
def test_any_other_error_is_a_failure(message):
    assert not reason(message)


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (
            f"UNKNOWN: {'/deep' * 40}.py:1:0: error: failed to legalize operation 'mhlo.erf'\nnote: see it",
            "failed to legalize operation 'mhlo.erf'",
        ),
        (
            "UNKNOWN: <unknown>:0: error: 'func.func' op One or more input data types are not supported.",
            "'func.func' op One or more input data types are not supported.",
        ),
        (
            "Error invoking it\nError code: 1\n<stdin>:3:1: error: failed to legalize operation 'a'",
            "failed to legalize operation 'a'",
        ),
        (
            "INTERNAL: compilation failed\n[ERROR] [NCC_EVRF001] Operator topk is not supported.",
            "[NCC_EVRF001] Operator topk is not supported.",
        ),
        ("INTERNAL: failed:\n  Unsupported operation(s): a", "INTERNAL: failed: Unsupported operation(s): a"),
    ],
)
def test_a_compilers_diagnostic_is_the_reason(message, said):
    assert reason(message) == said


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("RuntimeError", "INTERNAL: launch failed: device only supports 1024 threads per block"),
        ("RuntimeError", "INTERNAL: unsupported operands type"),
        ("RuntimeError", "INTERNAL: ptxas fatal: Unsupported .version 8.3"),
        ("RuntimeError", "INTERNAL: RET_CHECK failure (emit.cc:9) ok Unsupported element type"),
        ("RuntimeError", "Check failed: rank < 5 (not implemented)"),
        ("RuntimeError", "An Internal Compiler Error has occurred: unsupported op"),
        ("RuntimeError", "in.mlir:1:1: error: failed to legalize unresolved materialization"),
        ("RuntimeError", "in.mlir:1:1: error: operand does not dominate\nin.mlir:2:1: error: unsupported op"),
        ("AssertionError", "unsupported dtype"),
        ("IndexError", "Got unsupported indexer at position 1"),
        ("TypeError", "unsupported operand type(s) for +: 'NoneType' and 'int'"),
        ("TypeError", "'<' not supported between instances of 'str' and 'int'"),
        ("TypeError", "'tuple' object does not support item assignment"),
    ],
)
def test_a_fault_is_not_excused_by_its_wording(kind, message):
    assert not reason(message, kind)


@given(
    st.sampled_from(["not implemented", "only supports f32", "Unsupported operation(s): a"]),
    st.lists(st.text("abc%= ()", max_size=20), max_size=5),
)
def test_words_in_a_dump_excuse_nothing(words, dump):
    message = "\n".join(["the kernel gave up", *dump, f"// {words}"])
    assert not reason(message)
    assert reason(message, unsupported="// ") == "the kernel gave up"


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ("Error invoking IREE compiler tool iree-compile\nError code: -11\nDiagnostics:", "SIGSEGV"),
        ("iree-compile: Error code: -6", "SIGABRT"),
        (str(subprocess.CalledProcessError(-signal.SIGSEGV, ["vendor-cc", "in.mlir"])), "SIGSEGV"),
        (str(subprocess.CalledProcessError(134, "vendor-cc in.mlir")), "SIGABRT"),
        ("INTERNAL: ptxas exited with non-zero error code 139, output: ", "SIGSEGV"),
        ("INTERNAL: ptxas exited with non-zero error code 9, output: ", "SIGKILL"),
        ("vendor-cc was killed by signal 8", "SIGFPE"),
        ("the compiler was terminated by SIGILL", "SIGILL"),
        ("vendor-cc failed with exit code -11", "SIGSEGV"),
        ("clang: error: unable to execute command: Segmentation fault", "SIGSEGV"),
    ],
)
def test_a_compiler_that_dies_of_a_signal_has_crashed_whatever_it_said(message, name):
    said = f"UNIMPLEMENTED: failed to legalize operation 'a'\n{message}"
    assert crash(message) == crash(said) == ("crash", name)
    assert not reason(said, "NotImplementedError", unsupported="legalize")


@pytest.mark.parametrize(
    "message",
    [
        "Error invoking IREE compiler tool iree-compile\nError code: 1",
        "INTERNAL: Error code: 13",
        "clBuildProgram gave error code -11",
        "ptxas exited with non-zero error code 65280, output: ",
        "vendor-cc failed with exit code -1",
        str(subprocess.CalledProcessError(70, "vendor-cc")),
        "a signal of 11 samples is too short",
        "std::bad_alloc\nError code: -6",
    ],
)
def test_any_other_ending_is_no_crash(message):
    assert crash(message) is None


@pytest.mark.parametrize(
    ("kind", "message", "is_lacking"),
    [
        ("TypeError", "no 16-bit floats", True),
        ("TypeError", "data type 'float16' not understood", True),
        ("AttributeError", "module 'vendor' has no attribute 'float16'", True),
        ("KeyError", "'f16'", True),
        ("KeyError", "'f32'", False),
        ("AttributeError", "'NoneType' object has no attribute 'dtype'", False),
        ("TypeError", "'NoneType' object is not subscriptable", False),
        ("TypeError", "INTERNAL: cannot copy a float16 buffer", False),
        ("RuntimeError", "cannot launch the float16 kernel", False),
    ],
)
def test_a_library_may_simply_have_no_such_dtype(kind, message, is_lacking):
    assert bool(lacking_dtype(Raised((kind, "Exception"), message), "float16")) == is_lacking
