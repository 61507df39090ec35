"""Shut the Box: roll, flip the tiles that add up, and try to flip them all."""
