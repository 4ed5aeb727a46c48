"""python -m tools.reference

Writes docs/reference/ from the code: flags, fields, states, bounds, and what a spec may call.
"""

import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from harness import authoring
from harness.cli.flags import parsers
from harness.core import dtypes
from harness.core.functions import BUILTIN_SPECS, absolute, load_function
from harness.core.impact import IMPACTS
from harness.core.profiles import PROFILES
from harness.core.text import names_text
from harness.core.units import format_memory
from harness.report.op_support import OP_STATES
from harness.report.public import WORDS
from harness.report.support import STATES
from harness.spec import arguments
from harness.spec.catalogue import load_catalogue
from harness.spec.chain import Chain, Link
from harness.spec.config import Config
from harness.spec.differences import Difference
from harness.spec.model import Step
from harness.spec.op import Example, Oracle, Shapes, Traits
from harness.spec.program import Program
from harness.spec.settings import BackendSettings
from harness.spec.value_classes import GENERAL_VALUES, MEANINGS

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
_GENERATED = "<!-- Written by `python -m tools.reference`. Edit the code, and run that. -->\n"


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = ([" ".join(str(cell).split()).replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *cells)) + "\n"


def _commands() -> Iterator[str]:
    yield "# Commands and flags\n"
    for name, parser in parsers()[1].items():
        yield f"## harness {name}\n\n{str(parser.description)[0].upper()}{str(parser.description)[1:]}.\n"
        rows = []
        for action in parser._actions[1:] if name != "plan" else ():
            value = action.metavar or " or ".join(map(str, action.choices or ()))
            rows.append([f"`{' '.join([*action.option_strings, str(value)]).strip()}`", action.help or ""])
        yield from [_table(["Argument", "Meaning"], rows)] if rows else []
    yield "## Profiles\n"
    yield _table(
        ["Profile", "Top size", "Timeout", "Memory limit", "Bit patterns for `--check accuracy`"],
        (
            [f"`{name}`", f"{p.top:,}", f"{p.timeout:g} s", format_memory(p.memory_limit), f"{p.patterns:,}"]
            for name, p in PROFILES.items()
        ),
    )


def _default(field: FieldInfo) -> str:
    value = field.default
    if field.is_required():
        return "required"
    if field.default_factory or value is None or value in ("", (), {}):
        return ""
    if isinstance(value, tuple):
        named = {dtypes.DEFAULT: "all", dtypes.ALL: "any", GENERAL_VALUES: "general"}.get(value)
        value = named or ", ".join(dtypes.by_group(value) if set(value) <= set(dtypes.ALL) else value)
    return f"`{str(value).lower()}`"


def _fields(model: type[BaseModel], without: Iterable[str] = ()) -> str:
    own = {name: field for name, field in model.model_fields.items() if name not in (*without, "is_users")}
    return _table(
        ["Field", "Default", "Meaning"],
        ([f"`{n}`", _default(f), f.description or ""] for n, f in own.items()),
    )


def _kinds() -> Iterator[str]:
    yield f"## Arguments\n\nEvery kind has these fields.\n\n{_fields(arguments.BaseArgument)}"
    yield "Every kind of array has these too.\n"
    yield _fields(arguments.BaseArray, arguments.BaseArgument.model_fields)
    for model in dict.fromkeys(arguments.KINDS.values()):
        names = ", ".join(f"`{kind}`" for kind, own in arguments.KINDS.items() if own is model)
        yield f"### {names}\n\n{inspect.getdoc(model)}\n"
        shared = ["kind", *model.__bases__[0].model_fields]
        yield from [_fields(model, shared)] if set(model.model_fields) - set(shared) else []


def _files() -> Iterator[str]:
    yield "# The fields of configs and specs\n"
    models: dict[str, type[BaseModel]] = {
        "Config": Config,
        "Backend": BackendSettings,
        "Op or family": Traits,
        "Oracle": Oracle,
        "Shapes": Shapes,
        "Example": Example,
        "Entry": Difference,
        "Program": Program,
        "Model": Step,
        "Chain": Chain,
        "Link": Link,
    }
    yield from (
        f"## {title}\n\n{inspect.getdoc(model)}\n\n{_fields(model)}" for title, model in models.items()
    )
    yield from _kinds()
    yield "## Value classes\n"
    rows = ([f"`{name}`", "yes" * (name in GENERAL_VALUES), text] for name, text in MEANINGS.items())
    yield _table(["Class", "In `general`", "Values"], rows)
    yield "## Groups of dtypes\n"
    yield _table(["Group", "Dtypes"], ([f"`{name}`", ", ".join(own)] for name, own in dtypes.GROUPS.items()))


def _states() -> Iterator[str]:
    yield "# States\n\n## An op, or one of its dtypes and modes\n\nThe gravest comes first.\n"
    yield _table(
        ["Sign", "State", "In files", "Meaning"],
        ([s.sign, s.label, f"`{s.name}`", s.meaning] for s in STATES),
    )
    yield f"## A finding's impact\n\n{_table(['Impact', 'Meaning'], IMPACTS.items())}"
    yield f"## A StableHLO op\n\n{_table(['State', 'Meaning'], OP_STATES.items())}"
    yield "## On the public page\n"
    yield _table(["Word", "Sign", "Meaning"], ([word, *rest] for word, rest in WORDS.items()))


def _bounds() -> Iterator[str]:
    yield "# The bound of each op\n"
    yield "[The oracle](../oracle.md) explains the rules. Each link leads to the formula.\n"
    by_rule = defaultdict(list)
    for name, spec in sorted(load_catalogue().ops.items()):
        oracle = spec.oracle
        budget = f"{oracle.ulps:g} ULPs" if "ulps" in oracle.model_fields_set else ""
        if not spec.is_compound and not name.startswith("programs."):
            by_rule[oracle.rule, budget, oracle.bound or oracle.function or ""].append(f"`{name}`")
    rows = []
    for (rule, budget, function), ops in sorted(by_rule.items(), key=lambda item: item[0][::-1]):
        text = ""
        if function:
            file, _, own = function.rpartition(":")
            path = Path(absolute(file)).resolve().relative_to(BUILTIN_SPECS.resolve())
            text = f"[`{own}`](../../specs/{path}): {inspect.getdoc(load_function(function)) or ''}"
        rows.append([names_text(ops, 40), f"`{rule}`", budget, text])
    yield _table(["Ops", "Rule", "Budget", "What is allowed, or has to hold"], rows)


def _plain(annotated: object) -> str:
    """A signature or a type, with the names that a spec imports."""
    text = re.sub(r"numpy\.ndarray\[(?:[^][]|\[[^][]*\])*\]", "Array", str(annotated))
    text = re.sub(r"<function .*? at 0x\w+>", "...", text).replace("~T", "T")
    text = re.sub(r"(?:typing\.)?Optional\[(.*)\]", r"\1 | None", text)
    text = re.sub(r"<class '(.*?)'>", r"\1", text).replace("tuple[int, ...]", "Shape")
    return re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Z])", "", text)


def _documented(line: str, thing: object) -> str:
    text = inspect.getdoc(thing)
    return "\n".join([line, *(f"    # {each}".rstrip() for each in (text or "").splitlines())])


def _function(name: str, function: Any) -> str:
    return _documented(f"def {name}{_plain(inspect.signature(function))}", function)


def _members(owner: Any) -> Iterator[str]:
    for each in fields(owner) if is_dataclass(owner) else ():
        yield f"{each.name}: {_plain(each.type)}"
    for name, member in vars(owner).items():
        if name.startswith("_"):
            continue
        if isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            yield f"@property\n{_function(name, getter)}"
        elif inspect.isfunction(inspect.unwrap(member)) and member.__module__.startswith("harness"):
            yield _function(name, member)


def _authoring() -> Iterator[str]:
    yield f"# What a spec's code may call\n\n{inspect.getdoc(authoring)}\n"
    for name in authoring.__all__:
        thing = getattr(authoring, name)
        if inspect.ismodule(thing):
            code = "\n".join(_members(thing))
        elif inspect.isclass(thing) and thing.__module__.startswith("harness"):
            members = [] if issubclass(thing, BaseModel) else _members(thing)
            code = "\n".join(
                [_documented(f"class {name}", thing), *(textwrap.indent(m, "    ") for m in members)]
            )
        elif inspect.isfunction(inspect.unwrap(thing)):
            code = _function(name, thing)
        else:
            continue
        yield f"## {name}\n\n```text\n{code}\n```\n"


def pages() -> dict[str, str]:
    makers = {
        "commands": _commands,
        "fields": _files,
        "states": _states,
        "bounds": _bounds,
        "authoring": _authoring,
    }
    return {f"{name}.md": "\n".join([_GENERATED, *make()]) for name, make in makers.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for page, text in pages().items():
        (FOLDER / page).write_text(text)
