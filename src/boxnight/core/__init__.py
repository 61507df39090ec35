"""What every game builds on: rules, table, bot, chance, refusals and players' text."""
