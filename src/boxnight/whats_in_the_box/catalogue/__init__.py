"""The things that a computer Box Keeper can hide, and what is true of each."""

from .loader import idea_cards, load, load_files
from .model import Catalogue, CatalogueError, Thing, Value

__all__ = ["Catalogue", "CatalogueError", "Thing", "Value", "idea_cards", "load", "load_files"]
