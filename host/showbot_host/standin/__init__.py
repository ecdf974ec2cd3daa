"""A stand-in for the `pybricks` package and a hub's other modules, in virtual time."""
