"""The code that runs on the hub. Hubs never run this file: import as `from showbot.module import name`."""
