"""Users' text, made safe to show."""


def printable(text: str) -> str:
    """Marks the control characters that a terminal would obey. A tab is harmless, and stays."""
    return "".join(letter if letter.isprintable() or letter == "\t" else "\ufffd" for letter in text)
