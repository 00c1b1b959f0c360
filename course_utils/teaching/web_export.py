"""A classifier as one web page. It holds all that it needs, and its policy forbids it the network."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Template
from markupsafe import Markup

from .. import downloads
from ..base import CourseError
from .classifier import NONE_OF_THESE, Classifier
from .onnx_export import to_onnx

ASSETS = Path(__file__).with_name("assets")


def to_page(classifier: Classifier, with_photos: bool = False) -> bytes:
    if with_photos and not classifier.thumbnails:
        raise CourseError("This classifier holds no photos. Teach it again with --with-photos.")
    runtime = downloads.folder("web")
    script = (ASSETS / "page.js").read_text(encoding="utf-8")
    page: str = Template((ASSETS / "page.html").read_text(encoding="utf-8"), autoescape=True).render(
        classes=classifier.classes,
        facts={
            "classes": classifier.classes,
            "labels": classifier.labels.tolist(),
            "minSim": classifier.min_sim,
            "noneOfThese": NONE_OF_THESE,
            "thumbnails": [_base64(each) for each in classifier.thumbnails] if with_photos else [],
        },
        files={
            "graph": _base64(to_onnx(classifier)),
            "library": _base64((runtime / "ort.wasm.min.mjs").read_bytes()),
            "loader": _base64((runtime / "ort-wasm-simd-threaded.mjs").read_bytes()),
            "engine": _base64((runtime / "ort-wasm-simd-threaded.wasm").read_bytes()),
        },
        script=Markup(script),
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )
    return page.encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
