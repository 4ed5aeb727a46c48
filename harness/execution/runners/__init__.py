"""One runner for each kind of job. A runner makes calls and yields their verdicts."""
