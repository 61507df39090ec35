"""What `boxnight` exports. Import it from there."""
