"""The studio: one core (session.py) behind a page, reached through a local server or run in the browser itself."""
