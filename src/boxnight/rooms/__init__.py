"""Rooms: who sits where, and the one queue through which a table acts. No HTTP, no SQL."""
