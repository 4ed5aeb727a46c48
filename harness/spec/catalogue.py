"""Loads spec files and folds each op's family into it."""

import fnmatch
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from harness.core import chains
from harness.core.errors import UsageError
from harness.core.functions import BUILTIN_SPECS
from harness.core.text import unknown
from harness.spec.chain import Chain, Link
from harness.spec.differences import EVERY_CHAIN, EVERY_OP, Difference
from harness.spec.document import Document, Location
from harness.spec.fields import FieldError, Format, Model, PythonName, validate
from harness.spec.links import chain_spec, link_spec
from harness.spec.model import PREFIX as MODELS
from harness.spec.model import Step
from harness.spec.op import LinkSpec, ModelSpec, OpSpec, ProgramSpec, Traits
from harness.spec.program import PREFIX, Program
from harness.spec.relations import check_relations

S = TypeVar("S", bound=OpSpec)


class Member(Traits):
    """An op or a family as it is written, before its own family is folded in."""

    family: str | None = None
    """A family whose traits this one starts from."""
    alias: str | None = None
    """An op that this is another name for. It starts from that op's traits, and shares its entries."""


def _expand_member(value: Any) -> Any:
    return {"family": value} if isinstance(value, str) else value


MemberOrFamily = Annotated[Member, BeforeValidator(_expand_member, json_schema_input_type=Member | str)]


class SpecFile(Model):
    """The sections of one file of specs."""

    format: Format = 1
    families: dict[str, MemberOrFamily] = Field(default={})
    ops: dict[PythonName, MemberOrFamily] = Field(default={})
    """By name under numpy. A bare word is the op's family."""
    programs: dict[PythonName, Program] = Field(default={})
    """Each runs as `programs.NAME`."""
    models: dict[PythonName, Step] = Field(default={})
    """Each runs as `models.NAME`."""
    links: dict[PythonName, Link] = Field(default={})
    """What chains are made of, plainest first."""
    chains: dict[PythonName, Chain] = Field(default={})
    """Each runs as `chains.NAME`."""
    differences: dict[str, Difference] = Field(default={})


@dataclass(frozen=True)
class Catalogue:
    """Every op, entry, program, model and class of chain that a run can use, by name."""

    ops: dict[str, OpSpec]
    differences: dict[str, Difference]
    programs: dict[str, OpSpec]
    chains: dict[str, OpSpec]
    models: dict[str, OpSpec]

    def select(self, patterns: Sequence[str]) -> list[OpSpec]:
        """The ops, programs, chains and models that match any of the globs; all of them if there is none."""
        specs = self.ops | self.programs | self.chains | self.models
        chosen = set() if patterns else set(specs)
        for pattern in patterns:
            matches = [name for name in specs if fnmatch.fnmatchcase(name, pattern)]
            if not matches:
                raise UsageError(f"--op matches nothing: {unknown('op', pattern, specs)}")
            chosen.update(matches)
        return [specs[name] for name in sorted(chosen)]


@dataclass(frozen=True)
class _Written:
    """Something in a spec file, and where."""

    value: Any
    document: Document
    location: tuple[str, str]

    @property
    def family(self) -> str:
        path = self.document.path
        return path.parent.name if path.is_relative_to(BUILTIN_SPECS) else path.stem

    def error(self, below: Location, message: str) -> UsageError:
        return self.document.error((*self.location, *below), message)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in (".yaml", ".yml")
        and file.name not in ("harness.yaml", "harness-expectations.yaml")
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
    if not files:
        raise UsageError(f"{path}: there is no .yaml file in this folder")
    return files


def _read(paths: Iterable[Path]) -> dict[str, dict[str, _Written]]:
    sections: dict[str, dict[str, _Written]] = {
        name: {} for name in SpecFile.model_fields if name != "format"
    }
    for file in {file.resolve(): file for path in paths for file in _files(path)}.values():
        document = Document(file)
        content = validate(SpecFile, document)
        if not any(getattr(content, section) for section in sections):
            raise document.error(
                (), "this file has no ops, families, programs, models, links, chains or differences"
            )
        for section, found in sections.items():
            for name, value in getattr(content, section).items():
                if name in found:
                    raise document.error((section, name), f"{found[name].document.path} defines this too")
                found[name] = _Written(value, document, (section, name))
    return sections


def _lineage(op: _Written, families: dict[str, _Written], ops: dict[str, _Written]) -> list[_Written]:
    """The op, its family, that one's family, and so on."""
    lineage = [op]
    if (name := op.value.alias) is not None:
        if name not in ops:
            raise op.error(("alias",), unknown("op", name, ops))
        if op.value.family or ops[name].value.alias:
            raise op.error(("alias",), "an alias has no family, and names an op that is no alias itself")
        lineage.append(ops[name])
    while (name := lineage[-1].value.family) is not None:
        if name not in families:
            raise lineage[-1].error(("family",), unknown("family", name, families))
        if any(families[name] is member for member in lineage):
            raise lineage[-1].error(("family",), f"the family {name!r} inherits from itself")
        lineage.append(families[name])
    return lineage


def _resolve(name: str, lineage: list[_Written]) -> OpSpec:
    traits: dict[str, Any] = {"args": {}, "options": {}}
    for member in reversed(lineage):
        for field in member.value.model_fields_set - {"family"}:
            value = getattr(member.value, field)
            if field in ("args", "options"):
                for key in (key for key, item in value.items() if item is None and key not in traits[field]):
                    raise member.error(
                        (field, key), "give its kind; null only removes one that the family has"
                    )
                value = {key: item for key, item in (traits[field] | value).items() if item is not None}
            traits[field] = value
    spec = OpSpec.model_construct(name=name, family=lineage[0].family, **traits)
    try:
        check_relations(spec)
    except FieldError as error:
        author = next((member for member in lineage if _says(member.value, error.location)), lineage[0])
        raise author.error(
            error.location, f"{error}" if author is lineage[0] else f"{error} (in {name})"
        ) from None
    return spec


def _says(member: Member, location: Location) -> bool:
    field = str(location[0])
    if field in ("args", "options") and len(location) > 1:
        return location[1] in getattr(member, field)
    return field in member.model_fields_set


def _as_op(name: str, written: _Written) -> OpSpec:
    program: Program = written.value
    return ProgramSpec.model_construct(
        name=name,
        family=written.family,
        program=program,
        dtypes=program.dtypes,
        modes=program.modes,
        memory=program.memory,
        derivative="differences",
    )


def _as_model(name: str, written: _Written, ops: dict[str, OpSpec]) -> OpSpec:
    step: Step = written.value
    for index, op in enumerate(step.calls):
        if op not in ops:
            raise written.error(("calls", index), unknown("op", op, ops))
    calls = {op: ops[op] for op in step.calls}
    return ModelSpec.model_construct(
        name=name, family=written.family, step=step, calls=calls, dtypes=step.dtypes, modes=("jit",)
    )


def _located(written: _Written, make: Callable[..., S], *args: Any) -> S:
    try:
        return make(*args)
    except FieldError as error:
        raise written.error(error.location, str(error)) from None


def _linked(
    name: str, link: _Written, ops: dict[str, OpSpec], builtin: dict[str, dict[str, _Written]]
) -> LinkSpec:
    """A built-in link keeps the built-in op if the user's replacement for that does not fit it."""
    try:
        return _located(link, link_spec, name, link.value, ops)
    except UsageError:
        if builtin["links"].get(name) is not link:
            raise
    op = link.value.op or name
    original = _resolve(op, _lineage(builtin["ops"][op], builtin["families"], builtin["ops"]))
    return _located(link, link_spec, name, link.value, {op: original})


def _chains(classes: dict[str, _Written], linked: dict[str, LinkSpec]) -> dict[str, OpSpec]:
    named = {chains.PREFIX + name: each for name, each in classes.items()}
    return {name: _located(c, chain_spec, name, c.family, c.value, linked) for name, c in named.items()}


def _completed(entry: Difference, specs: dict[str, OpSpec], *, is_users: bool) -> Difference:
    aliases = [name for name, spec in specs.items() if spec.alias in entry.ops and name not in entry.ops]
    return entry.model_copy(update={"ops": (*entry.ops, *aliases), "is_users": is_users})


def load_catalogue(paths: Iterable[Path | str] = ()) -> Catalogue:
    """The built-in specs and those at `paths`, which replace built-in ones of the same name."""
    builtin, own = _read([BUILTIN_SPECS]), _read(map(Path, paths))
    families, ops, written, steps, links, classes, differences = (
        builtin[section] | own[section] for section in builtin
    )
    for family in families.values():
        if family.value.alias:
            raise family.error(("alias",), "only an op can be an alias")
        _lineage(family, families, ops)
    specs = {name: _resolve(name, _lineage(ops[name], families, ops)) for name in sorted(ops)}
    programs = {PREFIX + name: _as_op(PREFIX + name, program) for name, program in written.items()}
    graphs = _chains(classes, {name: _linked(name, link, specs, builtin) for name, link in links.items()})
    models = {MODELS + name: _as_model(MODELS + name, step, specs) for name, step in steps.items()}
    for entry in differences.values():
        for index, op in enumerate(entry.value.ops):
            if op not in specs and op not in programs | graphs | models and op not in (EVERY_OP, EVERY_CHAIN):
                raise entry.error(("ops", index), unknown("op", op, specs | programs | graphs | models))
    entries = {
        name: _completed(entry.value, specs, is_users=name in own["differences"])
        for name, entry in differences.items()
    }
    return Catalogue(specs, entries, programs, graphs, models)
