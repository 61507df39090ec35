"""Learning environments on Boxnight's own rules. They need the `rl` extra.

>>> import gymnasium
>>> env = gymnasium.make("boxnight.envs:ShutTheBox-v0")
>>> observation, info = env.reset(seed=1)
>>> action = env.action_space.sample(observation["action_mask"])
>>> env.unwrapped.actions[action]["do"]
'flip'
"""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"Boxnight's learning environments need the extra boxnight[rl]: {error}.", name=error.name
    ) from None

from . import shut_the_box_v0, whats_in_the_box_v0

__all__ = ["shut_the_box_v0", "whats_in_the_box_v0"]

gymnasium.register("ShutTheBox-v0", entry_point="boxnight.envs.solitaire:Solitaire")
