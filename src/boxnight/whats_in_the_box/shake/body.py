"""What the shake knows of a hidden thing, from the catalogue or from a Keeper's few taps."""

from collections.abc import Mapping
from math import prod
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from .materials import (
    BY_CATALOGUE_NAME,
    HARD,
    SUBSTANCES,
    Material,
)

if TYPE_CHECKING:
    from ..catalogue.model import Form, Shape, Thing

Size = tuple[float, float, float]
Weight = Literal["light", "medium", "heavy"]

_LIGHT_BELOW, _HEAVY_FROM = 50, 250  # grams


class Body(Struct, frozen=True):
    """As secret as the thing. Size (cm, longest first) and grams are of all its pieces."""

    material: Material
    size: Size
    grams: float
    form: "Form" = "piece"
    shape: "Shape" = "block"
    pieces: int = 1
    muffled: bool = False  # a handle or a case of something else stops it ringing

    @property
    def weight(self) -> Weight:
        if self.grams < _LIGHT_BELOW:
            return "light"
        return "medium" if self.grams < _HEAVY_FROM else "heavy"

    @property
    def in_pieces(self) -> bool:
        return self.form in ("linked", "loose")

    @property
    def piece_size(self) -> Size:
        length, width, depth = self.size
        shrink: float = self.pieces ** (-1 / 3)
        return length * shrink, width * shrink, depth * shrink

    @property
    def fill(self) -> float:
        """The share of its outline that is material: little for a tin, most for a pebble."""
        return min(1.0, self.grams / SUBSTANCES[self.material].density / prod(self.size))

    @property
    def rolls(self) -> bool:
        if self.form not in ("piece", "loose", "liquid"):
            return False
        _, width, depth = self.size
        # A cylinder as squat as a coin lies on its face.
        return self.shape == "ball" or (self.shape == "cylinder" and depth > 0.6 * width)

    @property
    def rings(self) -> bool:
        if self.material not in ("metal", "glass") or self.muffled or self.form == "liquid":
            return False
        # A solid lump, such as a marble, rings only above hearing.
        return self.fill < 0.35 or self.size[0] > 3 * self.size[2]


IDEA_CARD = Body("paper", (8.9, 6.3, 0.03), 1.8, shape="flat")


def body_of(thing: "Thing", kind_of: Mapping[str, str | None]) -> Body:
    """`kind_of` is the catalogue's `materials`."""
    if thing.idea_card:
        return IDEA_CARD
    materials = [_heard_as(name, kind_of) for name in thing.materials]
    if thing.form == "liquid":
        # It is the bottle that meets the box, not the drink.
        materials = [each for each in materials if each != "food"] or ["plastic"]
    main, *others = materials
    in_pieces = thing.form in ("linked", "loose")
    body = Body(
        main,
        thing.size,
        thing.grams,
        thing.form,
        thing.shape,
        pieces=max(2, thing.pieces) if in_pieces else 1,
        muffled=not in_pieces and any(each not in ("metal", "glass") for each in others),
    )
    return _as_it_moves(body)


def _heard_as(name: str | None, kind_of: Mapping[str, str | None]) -> Material:
    while name is not None and name not in BY_CATALOGUE_NAME:
        name = kind_of.get(name)
    return BY_CATALOGUE_NAME[name or "food"]


def _as_it_moves(body: Body) -> Body:
    """Settles a form at odds with its material, so that sound and caption follow the same one."""
    if body.material == "metal" and body.form == "floppy" and not body.muffled:
        return Body("metal", body.size, body.grams, "linked", "long", pieces=20)  # a chain
    if body.material in HARD and body.form == "soft":
        # Bags and foil crinkle.
        return Body("paper", body.size, body.grams, "soft", body.shape)
    if body.material in HARD and body.form == "floppy":
        return Body("leather", body.size, body.grams, "floppy", body.shape)  # a cable or a strap
    return body


class Description(Struct, frozen=True, forbid_unknown_fields=True):
    """What a Keeper picks for a thing that the catalogue lacks."""

    material: Material
    size: Literal["small", "medium", "large"]
    weight: Weight
    form: Literal["piece", "round", "linked", "loose", "floppy", "soft", "liquid"] = "piece"

    def body(self) -> Body:
        length = {"small": 4.0, "medium": 10.0, "large": 18.0}[self.size]
        grams = {"light": 15.0, "medium": 110.0, "heavy": 450.0}[self.weight]
        if self.form == "round":
            across = length / 2 if self.size == "small" else length * 0.8
            return Body(self.material, (across,) * 3, grams, shape="ball", muffled=True)
        size = (length, length * 0.45, length * (0.3 if self.form in ("soft", "liquid") else 0.15))
        pieces = {"linked": 4, "loose": 12}.get(self.form, 1)
        return _as_it_moves(Body(self.material, size, grams, self.form, pieces=pieces))
