"""The shapes of an English question, from the whole sentence down to its nouns."""
