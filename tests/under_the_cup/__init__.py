"""Under the Cup: a third game, with chance and a secret, to show that one package is enough.

One player rolls a die under a cup, and may peek. Each of the others calls a number. Whoever is
right scores; if nobody is, the roller does. The cup then goes to the next seat.
"""

from boxnight.core.errors import add_refusals

add_refusals(__file__)
