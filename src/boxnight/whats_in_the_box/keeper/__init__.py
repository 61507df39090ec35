"""The computer Keeper. It works on meanings, and never sees a word."""
