"""The built-in adapters. Each is a file like a vendor's own (docs/adapters.md), and reproducers quote it."""
