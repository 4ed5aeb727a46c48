"""The target of a cast to or from an optional dtype."""

from harness.authoring import Context, Pick, Term, dtypes


def target(context: Context, name: str, pick: Pick) -> Term:
    """From float8, any dtype. From the others, float8: a backend that lacks it shows as unsupported."""
    float8 = dtypes.GROUPS["float8"]
    if context.dtype not in float8:
        return {"dtype": pick.one(float8)}
    # float32 shows every value, so it is the simplest target and gets half of the picks.
    anything = pick.flag() or "float32" not in context.allowed
    return {"dtype": pick.one(context.allowed) if anything else "float32"}


def to_or_from_int4(context: Context, name: str, pick: Pick) -> Term:
    packed = ("int4", "uint4")
    return {"dtype": pick.one(context.allowed[::-1] if context.dtype in packed else packed)}
