"""A room as a pure fold of its entries: people, seats, and who may ask for what."""
