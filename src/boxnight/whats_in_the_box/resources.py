"""The one reader that a process needs."""

import logging
import os
import threading

from boxnight.whats_in_the_box.catalogue import CatalogueError, load
from boxnight.whats_in_the_box.catalogue.family import family_files

from .language.en.reader import Reader
from .language.sentence_model import MODEL_FOLDER, load_model

_log = logging.getLogger(__name__)
_building = threading.Lock()
_reader: Reader | None = None


def shared_reader() -> Reader:
    """The reader, built on first use. Raises CatalogueError if the family's file is faulty."""
    global _reader
    with _building:
        if _reader is None:
            _reader = Reader(load(family_files()))
        return _reader


def fetch_model() -> bool:
    """Give the shared reader its model, downloading it once. Blocks; says whether it worked."""
    try:
        reader = shared_reader()
    except CatalogueError:
        return False  # whoever next needs the reader gets the error
    return reader.has_model or give_model(reader)


def give_model(reader: Reader, *, download: bool = True) -> bool:
    """Never raises: without its model a reader still reads."""
    try:
        reader.use_model(load_model(download=download))
    except ImportError:
        _log.info("The Keeper reads without its sentence model: install boxnight[words].")
    except Exception as error:  # ONNX Runtime and tokenizers raise plain Exceptions
        # Being offline is normal, but a folder that someone named should have worked.
        level = logging.WARNING if os.environ.get(MODEL_FOLDER) else logging.INFO
        _log.log(level, "The Keeper reads without its sentence model: %s", error)
    return reader.has_model
