"""Runs jobs, in local processes or on Dask."""
