"""Runs inside the backend's interpreter, where the harness need not be installed.

Everything here works on Python 3.8, needs only NumPy and the backend, and uses relative imports.
"""
