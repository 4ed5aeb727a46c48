"""JSON Schemas for editors."""

import json

from harness.spec.catalogue import SpecFile
from harness.spec.config import Config


def json_schema(name: str) -> str:
    """The schema of a "spec" or a "config" file."""
    schema = (SpecFile if name == "spec" else Config).model_json_schema()
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}, indent=1) + "\n"
