"""The two ways to run a hub program on a computer: CPython with a hub's limits, and the official firmware."""
