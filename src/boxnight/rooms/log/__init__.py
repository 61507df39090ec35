"""A room's rows, to and from the store."""
