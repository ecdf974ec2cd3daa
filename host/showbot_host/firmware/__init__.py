"""The official Pybricks firmware, unmodified, on an emulated hub. Start at `emulator`.

unicorn runs the core. `cpu` adds virtual time and interrupts, and `chips` has a file for each chip or peripheral.
Releases carry no symbols, so `landmarks` finds `wait()`, the background loop and the heap by watching a probe program.
`engine` reads a private instruction counter of unicorn, which is why its version is pinned.

A tick's instructions are counted from the return of one `wait()` to the next call, without interrupts and background
work, and only while the light is red or green. The gyro runs at its full rate only for a program that names `imu` or
`use_gyro`, as it halves the emulator's speed.

In a test, take the `firmware` fixture and call `firmware(hub, source)`, or plug devices into an `Emulator`.
"""
