"""Words to meanings, and back. Each language is a folder."""
