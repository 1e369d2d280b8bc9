"""The experiments of docs/validation.md, one a module."""
