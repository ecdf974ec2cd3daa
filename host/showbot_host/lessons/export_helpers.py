"""The functions that an export may need. Each does what the robot's own code does, and a test holds it to that."""

from showbot.inputs import NO_ECHO_MM
from showbot.outputs import CLOSING_DPS, STALLED_TICKS
from showbot.packing import CHECK_MODULUS

HELPERS = {
    "limit": """
def limit(value, least, most):
    return max(least, min(value, most))
""",
    "look_up": '''
def look_up(table, reading):
    """Goes straight from row to row, and stays level beyond the ends."""
    before, low = table[0]
    for after, high in table:
        if before < reading < after:
            width = after - before
            return low + ((high - low) * (reading - before) + width // 2) // width
        if after <= reading:
            before, low = after, high
    return low
''',
    "steadied": f'''
def steadied(read, highest, scale=1, is_quick=False):
    """Gives readings. A missed echo or a flash leaps upwards, so a leap is believed only once it has lasted."""
    for _ in range(25):  # A first reading above the highest that it was shown may be one, too.
        if read() <= highest + 10:
            break
        wait(20)
    last, doubts = None, 0
    while True:
        value = read()
        reading = 100 if value is True else round(value * scale) if scale > 1 else int(value)
        doubts += 1
        if last is None or value is True or doubts > (50 if value >= {NO_ECHO_MM} else 20):
            last = reading
        if reading - last <= (100 * scale if is_quick else min(10 * scale + abs(last) // 4, 100 * scale)):
            last, doubts = reading, 0
        yield last
''',
    "settled": '''
def settled(read, known, name=str):
    """Gives a value's name once it has lasted, as a sensor that straddles two colours sees a third."""
    last = latest = name(read())
    ticks = 25
    while True:
        yield last
        value = name(read())
        ticks = min(ticks + 1, 25) if value == latest else 0
        latest = value
        if ticks >= (2 if value in known else 25):
            last = value
''',
    "code_of": f'''
def code_of(value):
    """The hub remembered each value only by this number."""
    if isinstance(value, int):
        return value
    code = 1
    for byte in bytes(str(value), "utf-8"):
        code = (3 * code + byte) % {CHECK_MODULUS}
    return code
''',
    "line_up": '''
def line_up(motor, least, most):
    """A motor may start a whole turn from where it was taught."""
    if 0 < most - least < 360:
        turns = ((least + most) // 2 - motor.angle() + 180) // 360
        motor.reset_angle(motor.angle() + 360 * turns)
''',
    "turn_to": f'''
def turn_to(motor, angle, top_speed, stalls):
    """Lets go at a stop until it is asked to move away. Counts the ticks that it stalled, signed by the way."""
    gap = angle - motor.angle()
    gap -= limit(gap, -1, 1)  # The last degree may lie beyond a stop.
    if abs(stalls) >= {STALLED_TICKS} and gap * stalls >= 0:
        motor.brake()
        return stalls
    motor.run(limit(gap * {CLOSING_DPS}, -top_speed, top_speed))
    if not motor.stalled() or gap * stalls < 0:
        return 0
    return stalls + limit(gap, -1, 1)
''',
}
