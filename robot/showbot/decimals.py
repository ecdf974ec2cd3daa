"""Wide integers to and from the decimals that people type and read."""

from showbot.wide import BIAS, LIMB_BITS, ONE, ZERO_LIMB, add_product, from_int, split

# Typed values are held as wide integers in these units.
DECIMALS = 4
MAX_DIGITS = 6


def parse_decimal(text: str) -> bytes:
    """`text` times 10**DECIMALS. A comma counts as the point. Raises ValueError for anything but a plain number."""
    parts = text.replace(",", ".").split(".") + [""]
    sign = -1 if text.startswith("-") else 1
    whole, fraction = parts[0][1:] if text[:1] in "+-" else parts[0], parts[1]
    if "," in text and len(fraction) == 3 and whole.lstrip("0"):  # 1,250 may mean over a thousand.
        raise ValueError
    if len(parts) > 3 or not (whole + fraction).isdigit() or len(whole) > MAX_DIGITS or len(fraction) > DECIMALS:
        raise ValueError
    value = b""
    for digit in whole + fraction + "0" * (DECIMALS - len(fraction)):
        value = add_product(from_int(sign * int(digit)), value, split(10), 0)
    return value


def format_decimal(value: bytes, decimals: int) -> str:
    """value / 10**decimals"""
    value = value.rstrip(ZERO_LIMB)
    sign = -1 if value and value[-1] < BIAS else 1
    value = add_product(b"", value, split(sign), 0)
    text = ""
    while value or len(text) <= decimals:
        quotient: list[int] = []
        remainder = 0
        for limb in reversed(list(value)):
            digit, remainder = divmod((remainder << LIMB_BITS) + limb - BIAS, 10)
            quotient.insert(0, digit + BIAS)
        value = add_product(b"", ONE, quotient, 0)
        text = str(remainder) + ("." if len(text) == decimals else "") + text
    return "-" + text if sign < 0 else text
