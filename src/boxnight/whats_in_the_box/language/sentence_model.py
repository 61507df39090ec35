"""The optional sentence model: finding it, fetching it and running it."""

import atexit
import contextlib
import hashlib
import os
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODEL_FOLDER = "BOXNIGHT_MODEL"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_SHA256 = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
FILES = tuple(_SHA256)
_ANONYMOUS: dict[str, Any] = {"token": False, "headers": {"user-agent": "boxnight"}}
# Xet is a second client, with its own reports and logs. Windows usually has no symlinks.
_HUB_SWITCHES = (
    "HF_HUB_DISABLE_TELEMETRY",
    "HF_HUB_DISABLE_XET",
    "HF_HUB_DISABLE_SYMLINKS_WARNING",
)
_MOST_TOKENS = 48
_PROBE_SECONDS = 5

# If Python exits while a background thread is inside ONNX Runtime, the process aborts.
_running = threading.Lock()
atexit.register(_running.acquire)


class MiniLM:
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        from tokenizers import Tokenizer

        onnxruntime = _import_runtime()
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
    files = _in_folder(Path(folder)) if folder else from_hub(download=download)
    with _running:
        return MiniLM(*files)


def _in_folder(folder: Path) -> list[Path]:
    paths = [folder / file for file in FILES]
    for path in paths:
        if not path.is_file():
            raise FileNotFoundError(f"{MODEL_FOLDER} names a folder without {path}")
    return paths


def from_hub(*, download: bool = True) -> list[Path]:
    """The pinned revision's files, under whichever revision the cache or the hub has them."""
    import huggingface_hub as hub

    _import_runtime()  # fetch nothing that could not be run
    for revision in (REVISION, "main"):
        cached = [hub.try_to_load_from_cache(REPOSITORY, file, revision=revision) for file in FILES]
        paths = [Path(path) for path in cached if isinstance(path, str)]
        if len(paths) == len(FILES) and not _first_wrong(paths):
            return paths
    if not download:
        raise FileNotFoundError("it has not been downloaded")
    with _hub_switched():
        revision = _served_revision()
        paths = [
            Path(hub.hf_hub_download(REPOSITORY, file, revision=revision, **_ANONYMOUS))
            for file in FILES
        ]
    if wrong := _first_wrong(paths):
        raise ValueError(f"{wrong.resolve()} is damaged or of another revision")
    return paths


def _served_revision() -> str:
    """A download retries for half a minute, so this also finds out quickly if there is no hub."""
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError

    url = hub.hf_hub_url(REPOSITORY, FILES[0], revision=REVISION)
    try:
        hub.get_hf_file_metadata(url, timeout=_PROBE_SECONDS, **_ANONYMOUS)
    except HfHubHTTPError:  # a mirror may keep only the newest
        url = hub.hf_hub_url(REPOSITORY, FILES[0])
        hub.get_hf_file_metadata(url, timeout=_PROBE_SECONDS, **_ANONYMOUS)
        return "main"
    return REVISION


def _first_wrong(paths: list[Path]) -> Path | None:
    for path, expected in zip(paths, _SHA256.values(), strict=True):
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                return path
    return None


@contextlib.contextmanager
def _hub_switched() -> Iterator[None]:
    """The hub reads its variables when it is first imported, which may have been long ago."""
    from huggingface_hub import constants

    before = {name: getattr(constants, name, False) for name in _HUB_SWITCHES}
    vars(constants).update(dict.fromkeys(_HUB_SWITCHES, True))
    try:
        yield
    finally:
        vars(constants).update(before)


def _import_runtime() -> Any:
    """ONNX Runtime would otherwise report to its maker, from the moment that it is imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()  # some builds for Windows ignore the variable
    return onnxruntime
