"""Chooses what vmap maps over, what grad differentiates, and how a sharded call's arrays are split."""

from collections.abc import Collection
from dataclasses import replace

from harness.core import dtypes
from harness.core.case import Case, Data, Derivative, Sharding
from harness.core.modes import SHARDED, WAYS
from harness.core.recipe import Pick, Recipe

MESH_AXES = "pq"


def _some(indices: list[int], pick: Pick) -> list[int]:
    sure = pick.one(indices)
    return [i for i in indices if i == sure or pick.one([True, True, False])]


def _traced(case: Case) -> list[int]:
    return [i for i, data in enumerate(case.inputs) if not (data.static or data.weak)]


def _mapped(case: Case, among: list[int], lanes: int, pick: Pick) -> Case:
    inputs = list(case.inputs)
    for i in _some(among, pick):
        inputs[i] = replace(inputs[i], lanes=lanes, lane_axis=pick.one(range(len(inputs[i].shape) + 1)))
    return replace(case, inputs=tuple(inputs))


def in_lanes(case: Case, lanes: int, axis: int | None = 0) -> Case:
    """Every traced input gets so many lanes along this axis. With None, they all share each input."""
    traced = _traced(case)
    inputs = (
        replace(d, lanes=lanes, lane_axis=axis) if i in traced else d for i, d in enumerate(case.inputs)
    )
    return replace(case, inputs=tuple(inputs))


def transformed(case: Case, recipe: Recipe, differentiated: Collection[str]) -> Case:
    """A case with no input that its mode can act on is only jitted."""
    if case.mode == SHARDED:
        return _sharded(case, recipe)
    mode, stack, pick, traced = recipe.mode_info, recipe.stack_info, Pick(recipe.transform), _traced(case)
    floats = [i for i in traced if case.inputs[i].operand and case.inputs[i].dtype == case.dtype]
    if stack and stack.order > 1:
        differentiated = dtypes.DIFFERENTIATED
    if (mode.maps and not traced) or (mode.differentiates and not (floats and case.dtype in differentiated)):
        return replace(case, mode="jit")
    names = stack.transforms if stack else ()
    is_forward = mode.differentiates and pick.flag()
    is_forward = next((name == "jvp" for name in reversed(names) if name in WAYS), is_forward)
    if stack and stack.shares_inputs:
        case = in_lanes(case, recipe.lanes, None)
    elif mode.maps:
        case = _mapped(case, traced, recipe.lanes, pick)
    if "crossed vmap" in names and sum(data.lane_axis is not None for data in case.inputs) < 2:
        names = ("nested vmap",)
    if not mode.differentiates:
        return replace(case, stack=names)
    if mode.maps and not is_forward and names[:1] != ("vmap",):
        # The gradient of an input that the lanes share is a sum over them, and each lane is judged alone.
        mapped = [i for i in floats if case.inputs[i].lane_axis is not None]
        floats, is_forward = mapped or floats, not mapped
        names = ("jvp", *names[1:]) if names and is_forward else names
    wrt = tuple(_some(floats, pick))
    seed = recipe.seed % 100 + 100 * dtypes.is_complex(case.dtype)
    return replace(
        case, stack=names, derivative=Derivative("forward" if is_forward else "reverse", wrt, seed)
    )


def _split(data: Data, mesh: tuple[int, ...], pick: Pick, *, is_even: bool, is_sure: bool) -> tuple[str, ...]:
    """Each of the mesh's axes goes to one of the input's, or to none. The first one does if it `is_sure`."""
    spec, parts = [""] * len(data.shape), list(data.shape)
    for name, count in zip(MESH_AXES, mesh, strict=False):
        axes = [k for k, n in enumerate(parts) if data.splits and n > 1 and not (is_even and n % count)][::-1]
        is_replicated = pick.one([False, False, False, True]) and not (is_sure and name == MESH_AXES[0])
        if axes and not is_replicated:
            spec[axis := pick.one(axes)] += name
            parts[axis] //= count
    return tuple(spec)


def _sharded(case: Case, recipe: Recipe) -> Case:
    pick, traced = Pick(recipe.transform), _traced(case)
    is_eager = recipe.stack_info is not None and "eager" in recipe.stack_info.transforms
    is_even = pick.one([True, True, False]) or is_eager
    results = None if is_eager else pick.one([None, -1, 0, 1])
    first = next((i for i in traced if case.inputs[i].splits), None)
    specs = tuple(
        _split(data, recipe.mesh, pick, is_even=is_even, is_sure=i == first) if i in traced else None
        for i, data in enumerate(case.inputs)
    )
    if not any(any(spec or ()) for spec in specs):
        if is_eager:
            return replace(case, mode="jit")
        results = max(results or 0, 0)
    how = "arriving" if is_even else "constrained"
    sharding = Sharding(recipe.mesh, specs, how, results, recipe.seed % 4)  # type: ignore[arg-type]
    return replace(case, sharding=sharding, stack=("eager",) * is_eager)


def on_each_device(case: Case, recipe: Recipe) -> Case:
    """For a collective. Each traced input starts with the mesh's axes."""
    stack, traced = recipe.stack_info, _traced(case)
    if stack and (traced or not stack.info.maps):
        case = replace(in_lanes(case, recipe.lanes) if stack.info.maps else case, stack=stack.transforms)
    spec = (*[""] * case.is_mapped, *MESH_AXES[: len(recipe.mesh)])
    specs = tuple(spec if i in traced else None for i in range(len(case.inputs)))
    return replace(case, sharding=Sharding(recipe.mesh, specs, "manual"))
