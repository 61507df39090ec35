"""Both games at a terminal, a line at a time, so that a pipe or a screen reader can follow."""
