"""Ready-made programs for a hub, installed as `showbot_programs`."""
