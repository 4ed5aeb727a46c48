"""One writer a format, all from the store's frames."""
