"""The name under which docs/specs.md first showed the argument of a `when` function."""

from harness.known.entries import FailedCall as Seen

__all__ = ["Seen"]
