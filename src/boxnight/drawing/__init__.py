"""Each game in words and as a picture, drawn from a spectator's view so that it holds no secret."""
