"""Groups a job's failures into findings, and minimises each."""
