"""The chips on a hub's board and the peripherals inside its microcontroller, as far as the firmware uses them."""
