"""The floor: one process that only compiles and calls. Its inputs are read from a file."""

import contextlib
import json
import statistics
import sys
import time
import warnings

import numpy as np

from harness.worker import protocol
from harness.worker.loading import runner_for
from harness.worker.terms import leaves


def main(path: str) -> None:
    """Prints the mean CPU time of a signature's first call, which is one bare compile."""
    warnings.simplefilter("ignore")
    runner = runner_for({"module": "jax.numpy", "adapter": None, "platform": "", "config": {}})
    compiles = []
    with open(path, "rb") as file:

        def fill(buffer: memoryview) -> None:
            file.readinto(buffer)

        while file.peek(1):
            request, arrays = protocol.decode(fill)
            is_first, started = request.pop("first"), time.process_time()
            # What raised in the sweep raises here.
            with contextlib.suppress(Exception):
                list(map(np.asarray, leaves(runner.run(request, arrays, runner.place(request, arrays)))))
            if is_first:
                compiles.append(time.process_time() - started)
    print(json.dumps(statistics.mean(compiles)))


if __name__ == "__main__":
    main(sys.argv[1])
