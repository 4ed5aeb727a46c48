"""One module a check: runs a case on a backend and gives its verdict."""
