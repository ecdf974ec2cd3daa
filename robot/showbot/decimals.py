"""Wide integers to and from the decimals that people type and read."""

from showbot.wide import LIMB_BITS, add_product, tidy

# Typed values are held as wide integers in these units.
DECIMALS = 4
MAX_DIGITS = 6


def parse_decimal(text: str) -> list[int]:
    """`text` times 10**DECIMALS. A comma counts as the point. Raises ValueError for anything but a plain number."""
    parts = text.replace(",", ".").split(".") + [""]
    sign = -1 if text.startswith("-") else 1
    whole, fraction = parts[0].replace("-" if sign < 0 else "+", "", 1), parts[1]
    if len(parts) > 3 or not (whole + fraction).isdigit() or len(whole) > MAX_DIGITS or len(fraction) > DECIMALS:
        raise ValueError
    value: list[int] = []
    for digit in whole + fraction + "0" * (DECIMALS - len(fraction)):
        value = add_product([sign * int(digit)], value, [10], 0)
    return value


def format_decimal(value: list[int], decimals: int) -> str:
    """value / 10**decimals, for a tidy value."""
    sign = -1 if value and value[-1] < 0 else 1
    value = add_product([], value, [sign], 0)
    text = ""
    while value or len(text) <= decimals:
        remainder = 0
        place = len(value)
        while place:
            place -= 1
            value[place], remainder = divmod((remainder << LIMB_BITS) + value[place], 10)
        tidy(value)
        text = str(remainder) + ("." if len(text) == decimals else "") + text
    return "-" + text if sign < 0 else text
