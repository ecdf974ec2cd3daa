"""Least squares on any table: find its shape, read the chosen columns, fit, report and plot."""
