"""The whole-number parameters of special functions."""

from harness.authoring import Context, Pick, Term


def order(context: Context, name: str, pick: Pick) -> Term:
    return context.integers(name, pick.one([(), context.shape]), 0, 5)


def floating_order(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, context.shape, values="counts", domain=(0, 5), operand=False)


def count(context: Context, name: str, pick: Pick) -> int:
    return pick.one([8, 0, 2, 20])


def degrees(context: Context, name: str, pick: Pick) -> Term:
    return context.integers(name, context.shape, 3, 6)


def orders(context: Context, name: str, pick: Pick) -> Term:
    return context.integers(name, context.shape, -3, 3)
