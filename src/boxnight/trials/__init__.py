"""Many seeded rounds of any game: sharing them between workers, and summing them up."""
