"""The official Pybricks firmware, unmodified, on an emulated Move Hub or Technic Hub. Start at `emulator`."""
