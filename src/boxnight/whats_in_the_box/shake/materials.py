"""The materials that an ear can tell apart."""

from typing import Literal

from msgspec import Struct

Material = Literal[
    "metal", "glass", "stone", "wood", "plastic", "rubber", "paper", "fabric", "leather", "food"
]


class Substance(Struct, frozen=True):
    density: float  # g/cm³
    wave_speed: float  # m/s
    damping: tuple[float, float]  # a mode at angular frequency w decays at (a + b w²) / 2
    contact_ms: float  # how long 30 g of it touches the box, arriving at 1 m/s
    bounce: float
    friction: float
    rustle: float = 0.0  # noise of its own when it bends or lands, in the units of a knock
    grain_hz: float = 2000.0  # where the noise of its rubbing is strongest


SUBSTANCES: dict[Material, Substance] = {
    "metal": Substance(7.0, 5000, (20, 3e-8), 0.16, 0.42, 0.28, grain_hz=4500),
    "glass": Substance(2.5, 5200, (1, 1e-7), 0.15, 0.55, 0.25, grain_hz=4000),
    "stone": Substance(2.6, 4000, (80, 6e-7), 0.2, 0.35, 0.42, grain_hz=2800),
    "wood": Substance(0.65, 3600, (60, 2e-6), 0.5, 0.42, 0.36, grain_hz=1400),
    "plastic": Substance(1.1, 1700, (30, 1e-6), 0.33, 0.48, 0.3, grain_hz=2400),
    "rubber": Substance(1.1, 150, (200, 4e-5), 2.6, 0.72, 0.7, grain_hz=600),
    "paper": Substance(0.7, 1800, (300, 1e-5), 1.3, 0.12, 0.34, rustle=0.04, grain_hz=3800),
    "fabric": Substance(0.25, 100, (600, 1e-4), 9.0, 0.02, 0.5, rustle=0.007, grain_hz=1300),
    "leather": Substance(0.8, 300, (400, 4e-5), 2.8, 0.1, 0.48, rustle=0.009, grain_hz=1000),
    "food": Substance(1.0, 500, (300, 2e-5), 1.5, 0.2, 0.42, grain_hz=900),
}

HARD: frozenset[Material] = frozenset({"metal", "glass", "stone", "wood", "plastic"})

# The catalogue's materials that are heard as another. Whatever is not here, nor a kind of
# something here, lands with the dull thud of food.
_HEARD_AS: dict[Material, tuple[str, ...]] = {
    "glass": ("ceramic",),
    "stone": ("concrete", "brick", "clay", "sand", "ice", "shell"),
    "wood": ("cork", "bone"),
    "plastic": ("sugar",),
    "paper": ("straw",),
    "fabric": ("foam", "hair", "feather"),
}
BY_CATALOGUE_NAME: dict[str, Material] = {
    name: material for material in SUBSTANCES for name in (material, *_HEARD_AS.get(material, ()))
}
