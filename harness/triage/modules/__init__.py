"""Finds the StableHLO op behind a failure, by cutting the case's module down to the ops that fail alone.

A *judge* runs the module correctly: the control, or else StableHLO's reference interpreter. It gives every
value inside the module, so any of the ops can be cut out and run on the backend with their true inputs.

- For a crash, a hang or an error, a cut fails if it goes wrong in the same way.
- For wrong values, the judge finishes the module from the cut's results, and the case's own oracle decides.
  So an op that only rounds differently is not blamed, and no tolerance is needed for values in between.
"""

from harness.triage.modules.broken import BrokenOps
from harness.triage.modules.examine import Examiner

__all__ = ["BrokenOps", "Examiner"]
