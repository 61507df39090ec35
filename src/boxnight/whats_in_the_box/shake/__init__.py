"""Shaking the box: what a hidden thing sounds like, and the same clue in words.

`body`, `caption`, `gesture` and `materials` load neither NumPy nor pymunk. `hold` is the way in
to those that do.
"""
