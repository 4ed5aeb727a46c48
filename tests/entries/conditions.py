"""To test that an entry's condition holds for its fault, and not for the nearest call without it."""

from dataclasses import replace

import numpy as np

from harness.core.functions import load_function
from harness.known.entries import FailedCall
from harness.spec.catalogue import load_catalogue
from tests.judging import case_of_call

ENTRIES = load_catalogue().differences
CUBE = np.ones((2, 3, 6), "f4")


def seen_in(op, *args, **options):
    case, arrays = case_of_call(op, *args, **options)
    return FailedCall(case, arrays, case.dtype)


def marks(entry, seen, **fields):
    with np.errstate(all="ignore"):
        return load_function(ENTRIES[entry].when)(replace(seen, **fields))


def covers(entry, seen, **fields):
    return bool(np.any(marks(entry, seen, **fields)))
