"""The studio: a local page for pushing a simulated robot, and for watching a real or a recorded one."""
