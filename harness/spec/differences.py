"""Entries that put a difference from NumPy on record, as a known fault or as intended behaviour."""

from typing import Annotated, Literal, Self

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version
from pydantic import AfterValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from harness.core import chains, dtypes
from harness.core.case import Case
from harness.core.finding import Kind
from harness.core.modes import BASIC_MODES
from harness.spec.backend import Backend
from harness.spec.fields import Dtypes, FailingModes, FunctionReference, Library, Model, Pattern, Words, named
from harness.spec.model import PREFIX as MODELS
from harness.spec.stock import is_stock

EVERY_OP = "*"
EVERY_CHAIN = f"{chains.PREFIX}*"
EntryStatus = Literal["known", "intended"]


def _versions(text: str) -> str:
    try:
        SpecifierSet(text)
    except InvalidSpecifier:
        raise ValueError(f"{text!r} is not a range of versions, such as '>=0.4.13,<0.11'") from None
    return text


class Difference(Model):
    """An entry: a failure that is on record as a known fault or as intended behaviour."""

    status: Annotated[EntryStatus, named("status", EntryStatus)]
    """`known`, or `intended`, which needs a `source`."""
    summary: str
    """What happens, in a sentence."""
    source: str = ""
    """The documentation or bug report behind it."""
    ops: Words = Field(min_length=1)
    """Their names, `*` for every op, or `chains.*` for every class of chain."""
    one_finding: bool = False
    """Its failures in all ops are one finding, which shows the first of `ops` if that failed."""
    kind: Annotated[Kind, named("kind of finding", Kind)]
    """The kind of its findings, such as `crash`."""
    library: Library = "jax"
    """`jax`, or `numpy` for any backend that does not return JAX arrays."""
    adapters: Words = ()
    """It applies only to backends whose adapter has one of these as its name, its package or its API."""
    versions: Annotated[str, AfterValidator(_versions)] = ""
    """A range of the library's versions, such as `>=0.4.13,<0.5`."""
    platforms: Words = ()
    """It applies only on these. `gpu` stands for `cuda` and `rocm`."""
    dtypes: Dtypes = dtypes.ALL
    """One operand of such a dtype is enough."""
    modes: FailingModes = BASIC_MODES
    """It applies only in these. One for `vmap` or `grad` holds in `composed` too, and one for `eager` or
    `jit` in `sharded`."""
    cause: Pattern | None = None
    """A regular expression for the signal, or the error's text with `_` for numbers and dtypes. A mismatch
    has `values`, `dtype`, `shape`, `form`, `gradient` with or without one of those three, `second
    derivative`, or `accepted` where NumPy raises. `memory` has `use`, `part`, `gradient` or `compile time`;
    `leak` has `per call`, `per compile` or `slowdown`; `transfer` has the direction and then `scalar`,
    `array` or `callback`; and `placement` has `committed`, `default_device`, `created` or `host`."""
    when: FunctionReference | None = None
    """A function of a `FailedCall` that gives a bool, or a mask of the elements that the entry covers. The
    others are still new."""
    # It is from the user's own specs. The catalogue sets this.
    is_users: SkipJsonSchema[bool] = False

    @model_validator(mode="after")
    def _is_narrow(self) -> Self:
        if self.cause is None and self.when is None:
            raise ValueError(
                "give 'cause' or 'when': without one, the entry would hide every fault of its kind"
            )
        if self.status == "intended" and not self.source:
            raise ValueError("give 'source': behaviour is intended only where it is documented")
        return self

    def applies_to(self, backend: Backend) -> bool:
        if self.library != backend.library or not backend.runs_on(self.platforms):
            return False
        # JAX's shipped entries were seen on stock JAX. Other backends get their words from the control.
        if self.library == "jax" and not self.is_users and not is_stock(backend):
            return False
        if self.adapters and not backend.answers_to(self.adapters):
            return False
        try:
            # A vendor's 0.4.13+fork and a nightly's 0.4.13.dev1 both count as 0.4.13.
            return not self.versions or Version(backend.version).base_version in SpecifierSet(self.versions)
        except InvalidVersion:
            return False

    def covers(self, op: str) -> bool:
        return op in self.ops or EVERY_OP in self.ops or (EVERY_CHAIN in self.ops and chains.is_chain(op))

    def concerns(self, case: Case) -> bool:
        present = {case.dtype, *(data.dtype for data in case.inputs if data.operand and not data.weak)}
        if case.by_module and not (chains.is_chain(case.op) or case.op.startswith(MODELS)):
            # Its arguments and results are not those that a spec's entries are written for.
            return False
        is_in_mode = any(mode in self.modes for mode in (case.mode, *case.basic_modes))
        return self.covers(case.op) and is_in_mode and not present.isdisjoint(self.dtypes)
