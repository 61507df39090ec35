"""What's in the Box?: one player hides a thing, and the others try to name it."""
