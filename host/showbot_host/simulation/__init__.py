"""A program, a hub and a scenario, run together: `simulate("light_seeker", "dark-seeker", seed=3).report`."""

from showbot_host.simulation.run import Simulation, simulate

__all__ = ["Simulation", "simulate"]
