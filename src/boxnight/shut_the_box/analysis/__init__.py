"""The mathematics of Shut the Box: solver, odds, coach, review and simulator. It needs NumPy."""
