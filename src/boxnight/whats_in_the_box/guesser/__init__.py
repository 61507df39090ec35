"""The computer guessers. Each move is worked out afresh from one seat's view."""
