"""English. `reader` reads typed words, and `wording` puts a meaning into words."""
