"""Rooms in play: the queue, the clients, the bots and the timers."""
