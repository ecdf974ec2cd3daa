"""The `showbot` command: one module for each subcommand."""
