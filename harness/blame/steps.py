"""A step of a script, as its journal has it; see harness.worker.script."""

import itertools
from dataclasses import dataclass, field, fields
from typing import Any

from harness.core.case import Term
from harness.core.dtypes import Array
from harness.core.text import place_text


@dataclass(frozen=True)
class Step:
    """A call, a program, or one equation of a program."""

    op: str
    file: str
    line: int
    x64: bool = False
    # Each has a shape and a dtype; those of an equation also have a name.
    inputs: list[dict[str, Any]] = field(default_factory=list)
    # The inputs' values, if they were kept.
    values: list[Array] = field(default_factory=list)

    # A call has no `args` if one of them could not be described. `parameters` names the positional ones.
    args: list[Term] | None = None
    options: dict[str, Term] = field(default_factory=dict)
    parameters: list[str] = field(default_factory=list)
    modes: list[str] = field(default_factory=list)
    # For each input, its lanes under vmap; and how many leading axes of the `values` are lanes.
    lanes: list[int] = field(default_factory=list)
    depth: int = 0
    # An argument is of a type that a replay cannot give it, such as a weakly typed array.
    loose: bool = False
    # While it is traced: a number for each input, and for its result, which tell how calls are connected.
    variables: list[int] = field(default_factory=list)
    result: int = 0

    # Which of the programs that its line runs it is.
    turn: int = 0

    # An equation has no `code` if it could not be written.
    primitive: str = ""
    outputs: list[dict[str, Any]] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    imports: list[str] = field(default_factory=list)
    is_loop: bool = False

    @classmethod
    def of(cls, header: dict[str, Any], values: list[Array] | None = None) -> "Step":
        known: dict[str, Any] = {each.name: header[each.name] for each in fields(cls) if each.name in header}
        known.update(op=header["op"].replace("-", "_"), values=values or [])
        return cls(**known)

    @property
    def place(self) -> str:
        return place_text(self.file, self.line)

    @property
    def gives_key(self) -> bool:
        return self.op in (
            "random.split",
            "random.fold_in",
            "random.key",
            "random.clone",
            "random.wrap_key_data",
        )

    @property
    def has_values(self) -> bool:
        return len(self.values) == len(self.inputs)

    @property
    def signature(self) -> str:
        arrays = ", ".join(f"{each['dtype']}{each['shape']}" for each in self.inputs)
        return f"{self.op}({arrays})"


@dataclass(frozen=True)
class Equations:
    """A compiled function, taken apart."""

    place: str
    # Its own equations first, and then those of each loop and branch within it.
    graphs: list[list[Step]]
    # What its variables held.
    values: dict[str, Array]

    @classmethod
    def of(cls, header: dict[str, Any], values: list[Array]) -> "Equations":
        groups = itertools.groupby(header["equations"], lambda each: each["graph"])
        graphs = [[*map(Step.of, records)] for _, records in groups]
        place = place_text(header["file"], header["line"])
        return cls(place, graphs, dict(zip(header["names"], values, strict=True)))
