"""The link to a real hub: finding it, uploading to it and watching it."""
