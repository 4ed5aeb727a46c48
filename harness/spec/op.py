"""An op's spec."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, WithJsonSchema, model_validator

from harness.core import dtypes
from harness.core.modes import BASIC_MODES, SHARDED, mode_info
from harness.spec.arguments import Argument, Domain, PlainValue
from harness.spec.backend import Backend
from harness.spec.chain import Chain, Link, Place, places
from harness.spec.fields import (
    Dtypes,
    FunctionReference,
    Model,
    Modes,
    PythonName,
    Words,
    listed,
    named,
    one_of,
    word_or_function,
)
from harness.spec.model import Step
from harness.spec.program import Growth, Program
from harness.spec.value_classes import GENERAL_VALUES, ValueClasses
from harness.worker.terms import jax_module_of

MAX_RANK = 8

Rule = Literal["exact", "equal", "ulps", "sum", "mean", "variance", "product", "bound", "property"]
Width = Literal["extended", "double", "own"]
_BY_DIFFERENCES = ("differences", "ordering", "periodic")
RESULTS = ("promoted", "numeric", "inexact", "accumulated", "cumulative", "default", "index", *dtypes.ALL)
Result = Annotated[str, BeforeValidator(one_of("result rule", RESULTS)), WithJsonSchema({"enum": [*RESULTS]})]
Copies = Literal["never", "if asked", "by default"]
Cost = Literal["linear", "matrix", "quadratic", "cubic", "unrolled"]


class Oracle(Model):
    """How results are judged."""

    rule: Annotated[Rule, named("oracle rule", Rule)] = "exact"
    """`exact`, `equal`, `ulps`, `sum`, `mean`, `variance`, `product`, `bound` or `property`."""
    ulps: float = Field(default=1, ge=0, allow_inf_nan=False)
    """The budget of the `ulps` rule, in units in the last place."""
    complex_ulps: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """The same for complex results, in ULPs of the modulus. By default twice `ulps`, plus 2."""
    function: FunctionReference | None = None
    """The check of the `property` rule."""
    bound: FunctionReference | None = None
    """The tolerance of the `bound` rule."""
    width: Annotated[Width, named("width", Width)] | None = None
    """What the reference gets for 64-bit floats: `extended` or `double`. `own` widens no float at all."""

    @model_validator(mode="after")
    def _functions_go_with_their_rules(self) -> Self:
        for rule, field in (("property", "function"), ("bound", "bound")):
            if (self.rule == rule) != (getattr(self, field) is not None):
                raise ValueError(f"the rule {rule!r} and the field {field!r} go together")
        return self


def _expand_oracle(value: Any) -> Any:
    """`sum` stands for `{rule: sum}`, and a field such as `ulps` implies its rule."""
    if isinstance(value, dict):
        implied = {"ulps": "ulps", "complex_ulps": "ulps", "bound": "bound", "function": "property"}
        return {"rule": next((rule for field, rule in implied.items() if field in value), "exact")} | value
    return value if isinstance(value, Oracle) else {"rule": value}


class Shapes(Model):
    """Which shapes the op accepts."""

    min_rank: int = Field(default=0, ge=0, le=MAX_RANK)
    """The fewest axes."""
    max_rank: int = Field(default=MAX_RANK, ge=0, le=MAX_RANK)
    """The most axes."""
    nonempty: bool = False
    """No axis has length 0."""
    square: bool = False
    """The last two axes have one length."""
    max_aspect: int | None = Field(default=None, ge=1)
    """The longer of the last two axes is at most this many times the shorter."""

    @property
    def least_rank(self) -> int:
        return max(self.min_rank, 2 if self.square or self.max_aspect else 0)

    @model_validator(mode="after")
    def _some_rank_fits(self) -> Self:
        if self.least_rank > self.max_rank:
            raise ValueError(f"no shape has a rank of at least {self.least_rank} and at most {self.max_rank}")
        return self


def _rising(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise ValueError("a size is [least, most]")
    return ends


class Example(Model):
    """A call that every run makes."""

    args: dict[str, PlainValue]
    """Arguments and options by name. Arrays are nested lists."""
    dtype: Annotated[str, BeforeValidator(one_of("dtype", dtypes.ALL))] | None = None
    """Of its arrays."""
    raises: bool = False
    """NumPy refuses this call, and a backend has to as well."""


class Traits(Model):
    """What a family or an op can say."""

    function: PythonName | None = None
    """The function to call, if that is not the op's name. One function can then have several specs."""
    args: dict[PythonName, Argument | None] = Field(default={})
    """Always passed, by position. null removes one of the family's."""
    options: dict[PythonName, Argument | None] = Field(default={})
    """Sometimes passed, by keyword. null removes one of the family's."""
    dtypes: Dtypes = dtypes.DEFAULT
    """Dtypes, or their groups. `all` leaves out the optional ones: int4, uint4 and the group `float8`."""
    modes: Modes = BASIC_MODES
    """`grad` takes a `derivative`. `composed` and `sharded` follow from the others. With `sharded` alone it
    is a collective: it runs under shard_map, each array starts with the axes of `context.mesh`, and its
    reference gets `mesh`."""
    platforms: Words = ()
    """It runs only on these, as JAX has no lowering for the others."""
    shapes: Shapes = Field(default_factory=Shapes)
    """The shapes that it accepts; by default any, up to rank 8."""
    sizes: dict[PythonName, Annotated[tuple[NonNegativeInt, NonNegativeInt], AfterValidator(_rising)]] = (
        Field(default={})
    )
    """[least, most] for each further size, such as a window's, that arguments' functions can ask for."""
    values: ValueClasses = GENERAL_VALUES
    """The classes of values that its operands get."""
    unjudged: ValueClasses | tuple[()] = ()
    """Further classes, up to 1,024 elements, which ignore the domain. A call on them has only to end, with a
    result or an error."""
    domain: Domain | None = None
    """[lowest, highest] for every operand without a domain of its own. It also rules out NaN."""
    oracle: Annotated[Oracle, BeforeValidator(_expand_oracle, json_schema_input_type=Oracle | Rule)] = Field(
        default_factory=Oracle
    )
    """A rule, such as `exact` (the default) or `sum`; or `{ulps: N}`, `{bound: file.py:name}` or `{function:
    file.py:name}`."""
    result: Annotated[
        tuple[Result, ...],
        Field(min_length=1),
        BeforeValidator(listed, json_schema_input_type=Result | list[Result]),
    ] = ("promoted",)
    """The dtype of each result under JAX's rules; the last stands for any further results. `promoted` is the
    operands' common dtype. `numeric` makes that int32 for booleans, and `inexact` a float for integers.
    `accumulated` makes it the default integer for narrower ones, as in `sum`, and `cumulative` for booleans,
    as in `cumsum`. `default` is float32 and `index` is int32, each 64 bits under x64. A dtype stands for
    itself. The operands are converted by the first rule. Where NumPy's result is boolean, or real for complex
    operands, or complex for real ones, the dtype follows. A `dtype` option overrides the rule."""
    distinct_results: bool | None = None
    """Each result has findings of its own. By default true, unless a property judges them together."""
    promotion: FunctionReference | None = None
    """Gives the dtype that JAX computes in, where no `result` rule does."""
    reference: FunctionReference | None = None
    """Stands in for NumPy's function, where that lacks an option or a wide dtype."""
    derivative: Annotated[str, word_or_function("derivative", _BY_DIFFERENCES)] | None = None
    """Where true derivatives come from: `differences`; `ordering`, the same but undecided at ties;
    `periodic`, the same for an op whose `period` is 2 pi unless given; or a function with the formula of an
    elementwise op. Without it, the op has no grad mode."""
    complex_derivative: FunctionReference | None = None
    """For a complex operand: formulas for the slopes along its two parts. Without it, differences serve."""
    elementwise: bool = False
    """It maps each element of its one array by itself. It then gets every 16-bit float, and the accuracy
    check."""
    random_stream: bool = False
    """Its reference gets `partitionable`: which of JAX's two Threefry streams the backend is set to."""
    either_order: bool = False
    """The first two args sometimes exchange kinds, so that either may be the broadcast one."""
    paired: bool = False
    """Two operands meet element by element. An arg of kind `broadcast` implies it."""
    in_place: bool = False
    """NumPy's function changes its first argument, which is then the result."""
    writes_if: dict[PythonName, PlainValue] = Field(default={})
    """With an option of such a value, NumPy's function may change its first argument."""
    copies: Annotated[Copies, named("promise of a copy", Copies)] = "never"
    """When its result may share no memory with its input: `by default`, or `if asked` by an option named
    `copy`."""
    creates: bool = False
    """The op makes an array from numbers, so a case's size is that of its shape."""
    examples: tuple[Example, ...] = ()
    """Calls that every run makes."""
    cost: Annotated[Cost, named("cost", Cost)] = "linear"
    """How work grows with size: `linear`, `matrix` (to the power 1.5), `quadratic`, `cubic`, or `unrolled`
    where the traced program grows with size. It caps the sizes and the inputs that are tried."""
    memory: Annotated[Growth, named("memory growth", Growth)] = "linear"
    """How its temporary memory may grow with size: `constant`, `linear` or `quadratic`. Growing as its result
    does is always allowed."""
    data_dependent: bool = False
    """The result's shape depends on the values, so each input costs a compile and fewer are tried, unless an
    option with `required_in` fixes the shape."""
    matmul: Modes | tuple[()] = ()
    """The modes in which JAX multiplies matrices at its default precision, which a backend may reduce."""
    slow_compile: bool = False
    """A signature takes JAX several times the usual time to compile, so a whole sweep plans fewer."""
    thin_wrapper: bool = False
    """It only calls functions that have specs of their own, so a whole sweep plans as few as for an alias."""
    forms: int = Field(default=0, ge=0, le=1000)
    """Further small signatures at `quick`, with up to five axes, none of length 1. Half vary every argument,
    and half a few. `standard` has eight times as many."""


class OpSpec(Traits):
    """An op with its family's traits folded in."""

    name: PythonName
    # The op that this is another name for, whose known and intended entries it shares.
    alias: str | None = None
    # The folder of a built-in spec, or the file of a user's.
    family: str = ""

    @property
    def parts(self) -> Mapping[str, "OpSpec"]:
        """The other ops that its cases call."""
        return {}

    @property
    def is_compound(self) -> bool:
        """Whether it is a chain or a model, which have only the values check, and are not in every run."""
        return False

    def suits(self, backend: Backend) -> bool:
        if jax_module_of(self.function or self.name) == "random" and not backend.random_stream:
            return False
        if not backend.runs_on(self.platforms):
            return False
        return backend.library == "jax" or not self.is_jax_only

    @property
    def unit(self) -> str:
        """What its size counts."""
        return "elements"

    @property
    def is_jax_only(self) -> bool:
        """Whether it lies outside the array namespace, so that NumPy and other libraries do not have it."""
        return bool(jax_module_of(self.function or self.name))

    @property
    def is_collective(self) -> bool:
        return self.modes == (SHARDED,)

    @property
    def namesake(self) -> str:
        """The function of NumPy or SciPy that gives the truth, unless there is a `reference`."""
        return self.alias if self.alias and self.is_jax_only else self.function or self.name

    @property
    def is_numpys(self) -> bool:
        """Whether NumPy has the function, under this name or as what the op is an alias of."""
        return not jax_module_of(self.namesake)

    @property
    def repeats_another(self) -> bool:
        """Whether another spec sends the compiler all that this one would."""
        return self.alias is not None or self.thin_wrapper

    @property
    def tells_results_apart(self) -> bool:
        by_default = not self.oracle.function
        return by_default if self.distinct_results is None else self.distinct_results

    def lets_write(self, args: dict[str, Any]) -> bool:
        return any(name in args and args[name] == value for name, value in self.writes_if.items())

    def is_mask(self, argument: str) -> bool:
        return getattr(self.arguments.get(argument), "dtype", "") == "bool"

    @property
    def differentiated(self) -> tuple[str, ...]:
        """The dtypes in which its derivative can be judged."""
        return dtypes.GROUPS["inexact"]

    def has_formula(self, dtype: str) -> bool:
        """Whether its derivative in `dtype` is judged element by element."""
        return bool(self.complex_derivative) if dtypes.is_complex(dtype) else ":" in (self.derivative or "")

    def modes_for(self, available: Collection[str]) -> tuple[str, ...]:
        """The modes that the op has, given these dtypes."""
        has_grad = self.derivative and any(dtype in available for dtype in self.differentiated)
        own = [mode for mode in self.modes if has_grad or not mode_info(mode).differentiates]
        return tuple(dict.fromkeys([*own, *self._built_on(own)]))

    def _built_on(self, modes: Collection[str]) -> list[str]:
        """The further modes that it has with these."""
        return ["composed"] * ("vmap" in modes or "grad" in modes) + [SHARDED] * ("jit" in modes)

    @property
    def arguments(self) -> dict[str, Argument]:
        return {
            name: argument for name, argument in (self.args | self.options).items() if argument is not None
        }


def _migrated(stored: Any) -> Any:
    """In a run of 0.1.0, each spec has the fields of every other kind too, and they are empty."""
    if not isinstance(stored, dict):
        return stored
    return {
        key: value
        for key, value in stored.items()
        if value or key not in ("program", "chain", "links", "link")
    }


class ProgramSpec(OpSpec):
    """A program, which the checks that measure a call take for an op."""

    program: Program

    def _built_on(self, modes: Collection[str]) -> list[str]:
        return []

    def suits(self, backend: Backend) -> bool:
        return self.program.suits(backend)

    @property
    def unit(self) -> str:
        return self.program.unit

    @property
    def differentiated(self) -> tuple[str, ...]:
        return dtypes.DIFFERENTIATED


class ModelSpec(OpSpec):
    """A model, with the specs of the ops that it calls."""

    step: Step
    calls: dict[str, OpSpec]

    def _built_on(self, modes: Collection[str]) -> list[str]:
        return []

    def suits(self, backend: Backend) -> bool:
        return backend.takes_stablehlo

    @property
    def parts(self) -> dict[str, OpSpec]:
        return self.calls

    @property
    def is_compound(self) -> bool:
        return True

    @property
    def tells_results_apart(self) -> bool:
        return False


class LinkSpec(OpSpec):
    """An op with the arguments that it has as one link of a chain."""

    link: Link


class ChainSpec(OpSpec):
    """A class of chains, with every link by name."""

    chain: Chain
    links: dict[str, Annotated[LinkSpec, BeforeValidator(_migrated)]]

    def _built_on(self, modes: Collection[str]) -> list[str]:
        return []

    def suits(self, backend: Backend) -> bool:
        wanted = [
            Place(self.chain.branches),
            *(each for text in self.chain.patterns for each in places(text)),
        ]
        used = (s.link for name, s in self.links.items() if any(each.admits(name, s.link) for each in wanted))
        return backend.takes_stablehlo or (not self.chain.differentiated and all(link.carry for link in used))

    @property
    def parts(self) -> dict[str, LinkSpec]:
        """Each as its first link."""
        return {spec.name: spec for spec in reversed(self.links.values())}

    @property
    def is_compound(self) -> bool:
        return True

    @property
    def tells_results_apart(self) -> bool:
        return False

    @property
    def differentiated(self) -> tuple[str, ...]:
        return dtypes.DIFFERENTIATED


# For reading a spec of any kind from a stored run.
AnySpec = Annotated[OpSpec | ProgramSpec | ModelSpec | LinkSpec | ChainSpec, BeforeValidator(_migrated)]
