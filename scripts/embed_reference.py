"""Write the token ids and vectors that nm-embed's tests expect, using the reference libraries.

pip install onnxruntime "tokenizers<1"
python scripts/embed_reference.py .cache/model > nm-embed/testdata/reference.jsonl
"""

import json
import sys
from pathlib import Path

import numpy
import onnxruntime
from tokenizers import Tokenizer

# Texts as nm-embed prepares them, with their token limits.
EMBEDDED = [
    ("where are retries limited", 256),
    ("http retry policy: func max retries n int return n 3", 96),
    ("페이지 路由 café ошибка", 256),
    ("long " + "the quick brown fox jumps over the lazy dog " * 20, 96),
    ("", 256),
]

TOKENIZED = [
    "parseHTTP2Frame(snake_case, $x + `y`) <= ~z | a^b",
    "Crème Brûlée, naïve cafe\u0301; İstanbul Straße ΟΔΟΣ",
    "页面路由とルーター、\U00020000\uf900 한국어 로그인",
    "Привет, мир! مرحبا بالعالم नमस्ते दुनिया สวัสดี",
    "tab\there\r\nnul\x00zero\u200bwidth\ufeffmark\ufffdbad\x85next\x0bvt\ue000private\u00adsoft",
    "no\u00a0break\u2028line\u3000wide \u201cquoted\u201d \u2014 dash\u2026 ¿qué?",
    "emoji \U0001f600 inside a\U0001f600word €5 ±3 ½ ﬁne ＡＢＣ a≠b \u1fef",
    "a" * 100 + " " + "b" * 101,
    "[SEP] and [UNK] stay text ##ing",
    "unaffable " * 100,
    " \n ",
]


def main() -> None:
    folder = Path(sys.argv[1])
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    session = onnxruntime.InferenceSession(str(folder / "model_quantized.onnx"))

    def encode(text: str, limit: int) -> list[int]:
        tokenizer.enable_truncation(limit)
        return list(tokenizer.encode(text).ids)

    def embed(ids: list[int]) -> list[float]:
        row = numpy.array([ids], dtype="int64")
        inputs = {"input_ids": row, "attention_mask": numpy.ones_like(row), "token_type_ids": numpy.zeros_like(row)}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        return [round(float(value), 5) for value in mean / numpy.linalg.norm(mean)]

    cases = [(text, limit, True) for text, limit in EMBEDDED] + [(text, 96, False) for text in TOKENIZED]
    for text, limit, with_vector in cases:
        ids = encode(text, limit)
        case = {"text": text, "limit": limit, "ids": ids, "vector": embed(ids) if with_vector else None}
        print(json.dumps(case, separators=(",", ":")))


if __name__ == "__main__":
    main()
