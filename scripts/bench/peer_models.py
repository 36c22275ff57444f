"""Fill a folder with a peer's model. Runs in that peer's virtual environment.

Usage: peer_models.py neuralmind|semble FOLDER TOKENIZER_JSON
"""

import hashlib
import os
import shutil
import sys
import urllib.request
from pathlib import Path

MINILM = "Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/onnx/model.onnx"
MINILM_SHA256 = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"
SEMBLE_DIMENSIONS = 256


def fill_neuralmind(folder: Path, tokenizer: Path) -> None:
    """The Python NeuralMind runs MiniLM at full precision."""
    endpoint = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    with urllib.request.urlopen(f"{endpoint}/{MINILM}", timeout=300) as response:
        model: bytes = response.read()
    if hashlib.sha256(model).hexdigest() != MINILM_SHA256:
        sys.exit(f"{MINILM} does not have the expected checksum")
    (folder / "model.onnx").write_bytes(model)
    shutil.copyfile(tokenizer, folder / "tokenizer.json")


def fill_semble(folder: Path, tokenizer: Path) -> None:
    """Where semble's own model cannot be had, a random table as wide costs about the same to run."""
    import numpy
    from model2vec import StaticModel
    from semble.utils import DEFAULT_MODEL_NAME
    from tokenizers import Tokenizer

    try:
        model = StaticModel.from_pretrained(DEFAULT_MODEL_NAME)
        note = f"It ran with its own model, {DEFAULT_MODEL_NAME}."
    except Exception as error:  # Each layer of the hub's client has errors of its own.
        print(error, file=sys.stderr)
        words = Tokenizer.from_file(str(tokenizer))
        words.no_padding()
        words.no_truncation()
        shape = (words.get_vocab_size(), SEMBLE_DIMENSIONS)
        table = numpy.random.default_rng(0).standard_normal(shape).astype("float16")
        model = StaticModel(vectors=table, tokenizer=words, normalize=True)
        note = f"Its own model could not be downloaded, so it was timed with a random {SEMBLE_DIMENSIONS}-wide table."
    model.save_pretrained(str(folder))
    (folder / "note.txt").write_text(note)


def main() -> None:
    peer, folder, tokenizer = sys.argv[1:]
    partial = Path(folder + ".partial")
    partial.mkdir(parents=True, exist_ok=True)
    {"neuralmind": fill_neuralmind, "semble": fill_semble}[peer](partial, Path(tokenizer))
    partial.rename(folder)


if __name__ == "__main__":
    main()
