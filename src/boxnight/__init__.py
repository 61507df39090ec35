"""Shut the Box and What's in the Box? Every module is private until the docs name it."""
