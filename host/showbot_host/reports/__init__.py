"""Telemetry becomes a recording, and a recording becomes a report and a picture, whichever hub printed it."""
