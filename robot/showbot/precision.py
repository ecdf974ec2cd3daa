"""How finely a robot fits its lessons. Driving needs fewer limbs than `fit`, which is exact for any input."""

# A slope is off by 2**-15 at most: half a deg/s at the largest reading.
POINT = 2
GUARD_LIMBS = 2
# Enough for a reading of 16,383 that varies by only two counts, with 10 bits to spare.
PLACES = 6
# A reading that only flickers by a count or two has no more variance than this, and gets slope 0.
NOISE_VARIANCE = 2
