"""The optional sentence model: finding it, fetching it and running it."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_TOKENS = 48

_log = logging.getLogger(__name__)


class MiniLM:
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text."""
        raise NotImplementedError


def load_model(*, download: bool) -> MiniLM | None:
    """The model from BOXNIGHT_MODEL or Hugging Face's cache, or None if it cannot be had."""
    try:
        if folder := os.environ.get("BOXNIGHT_MODEL"):
            return MiniLM(*(Path(folder, file) for file in FILES))
        from huggingface_hub import hf_hub_download

        paths = (hf_hub_download(REPOSITORY, f, local_files_only=not download) for f in FILES)
        return MiniLM(*map(Path, paths))
    except Exception as error:
        _log.info("The Keeper reads without its sentence model: %s", error)
        return None
