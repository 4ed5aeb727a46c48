"""The script that a backend's interpreter runs: `python boot.py CONTROL_FD`, with settings as in `launch`.

With `script` in place of the descriptor, it runs a user's script instead of the fork server.

It loads this folder as a package of its own. Putting the harness's site-packages on `sys.path`
instead would shadow the backend's NumPy and JAX with ours.
"""

import importlib
import os
import sys
import types

if __name__ == "__main__":
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != here]
    package = types.ModuleType("_harness_worker")
    package.__path__ = [here]
    sys.modules[package.__name__] = package
    entry = "script.main" if sys.argv[1] == "script" else "server"
    importlib.import_module(f"_harness_worker.{entry}").main()
