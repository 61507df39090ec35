"""What a question means, its truth for a thing, and what follows from answers. No words."""
