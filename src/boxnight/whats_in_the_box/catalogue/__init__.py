"""The things that a computer Box Keeper can hide, and what is true of each."""

from .loader import idea_cards, load, load_files
from .model import BOX_CM, Catalogue, CatalogueError, Fact, Form, Kind, Shape, Thing, Value

__all__ = [
    "BOX_CM",
    "Catalogue",
    "CatalogueError",
    "Fact",
    "Form",
    "Kind",
    "Shape",
    "Thing",
    "Value",
    "idea_cards",
    "load",
    "load_files",
]
