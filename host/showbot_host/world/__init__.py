"""The room, the chassis and the teaching hand. Nothing here knows about hubs."""
