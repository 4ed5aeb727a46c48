"""How a new process gets its settings: in its environment, since every user can read a command line."""

from __future__ import annotations

import json
import os
from typing import Any

_VARIABLE = "HARNESS_WORKER_SETTINGS"


def environment_for(settings: dict[str, Any]) -> dict[str, str]:
    return {_VARIABLE: json.dumps(settings)}


def take_settings() -> dict[str, Any]:
    """Reads the settings and removes them from the environment, so that no child process inherits them."""
    settings: dict[str, Any] = json.loads(os.environ.pop(_VARIABLE))
    return settings
