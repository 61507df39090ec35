"""The optional sentence model: finding it, fetching it and running it."""

import atexit
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODEL_FOLDER = "BOXNIGHT_MODEL"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_TOKENS = 48
_PROBE_SECONDS = 5

# If Python exits while a background thread is inside ONNX Runtime, the process aborts.
_running = threading.Lock()
atexit.register(_running.acquire)


class MiniLM:
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        settings: Any = Tokenizer.from_file(str(tokenizer))
        # Since version 1 a tokenizer must be compiled before it can encode.
        self._tokenizer = settings.compile() if hasattr(settings, "compile") else settings

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text."""
        # One at a time: in a batch, quantising would make each vector depend on the others.
        vectors = []
        for text in texts:
            with _running:
                vectors.append(self._embed(text))
        return np.array(vectors, dtype=np.float32)

    def _embed(self, text: str) -> NDArray[np.float32]:
        encoding = self._tokenizer.encode(text)
        ids = np.array([encoding.ids[: min(sum(encoding.attention_mask), _MOST_TOKENS)]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def load_model(*, download: bool = True) -> MiniLM:
    """The model from the folder in BOXNIGHT_MODEL, or else from Hugging Face's cache."""
    folder = os.environ.get(MODEL_FOLDER)
    files = _in_folder(Path(folder)) if folder else _from_hub(download)
    with _running:
        return MiniLM(*files)


def _in_folder(folder: Path) -> list[Path]:
    paths = [folder / file for file in FILES]
    for path in paths:
        if not path.is_file():
            raise FileNotFoundError(f"{MODEL_FOLDER} names a folder without {path}")
    return paths


def _from_hub(download: bool) -> list[Path]:
    import huggingface_hub as hub
    import onnxruntime  # noqa: F401  (fetch nothing that could not be run)

    cached = [hub.try_to_load_from_cache(REPOSITORY, file) for file in FILES]
    paths = [Path(path) for path in cached if isinstance(path, str)]
    if len(paths) == len(FILES):
        return paths
    if not download:
        raise FileNotFoundError("it has not been downloaded")
    # A download retries for half a minute, so first find out quickly whether the hub is there.
    hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, FILES[0]), timeout=_PROBE_SECONDS)
    return [Path(hub.hf_hub_download(REPOSITORY, file)) for file in FILES]
