"""What plugs into a hub: motors and sensors."""
