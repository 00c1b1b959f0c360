"""Everything that the teaching widget does, as plain methods that tests can call."""

from pathlib import Path

import numpy as np

from .. import datasets, downloads, grouping
from ..base import CourseError
from ..photos import UnreadablePhoto
from .albums import Album, FolderAlbum, private_folder
from .auditing import Audit
from .classifier import Classifier, Predictions, check_settings
from .classifier_file import SUFFIX
from .examples import Example, Progress, from_bytes, from_dataset
from .files import unused
from .folders import is_litter, readable, skip_note
from .survey import Survey

OWN = "My photos"
SAMPLES = {"Rendered fruit, mixed": 6, "Rendered fruit, table and floor": 0}  # how many changed places
LARGEST_UPLOAD_BYTES = 500_000_000  # a 200-megapixel phone photo is about 60 MB


def sample(moved: int) -> Album:
    faults = datasets.load("faults")
    taught = grouping.mixed(faults.train, moved, good="table", faulty="floor")
    spare = faults.test[np.random.default_rng(1).permutation(len(faults.test))]
    return Album(
        from_dataset(taught), from_dataset(spare) + from_dataset(datasets.load("belt").only("avocado")[:1])
    )


class Desk:
    def __init__(self, folder: Path, start_with_own: bool = False) -> None:
        self.folder, self.k, self.centre, self.reject = folder, 3, 1.0, True
        self.progress: Progress | None = None
        self.notes: list[str] = []  # on the files that were just skipped
        self.saved: Path | None = None
        self._albums: dict[str, Album] = {}
        self._survey: Survey | None = None
        self._audit: Audit | None = None
        has_classes = any(each.is_dir() and not is_litter(each.name) for each in folder.glob("*"))
        self.choose_source(
            OWN if start_with_own or (has_classes and downloads.have("model")) else next(iter(SAMPLES))
        )

    def choose_source(self, source: str) -> None:
        if source == OWN:  # read afresh, to show what was copied in meanwhile
            downloads.folder("model")
            self._albums[OWN] = FolderAlbum(self.folder, self.progress)
        elif source not in self._albums:
            self._albums[source] = sample(SAMPLES[source])
        self.source, self.album = source, self._albums[source]
        self.selected: str | None = None
        self.pages: dict[str, int] = {}
        self._new_names: dict[str, str] = {}  # a click can be on its way while its class is renamed
        self.query: Example | None = next(iter(self.album.spare), None)
        self._query_file: bytes | None = None

    @property
    def audit(self) -> Audit | None:
        """None until two classes have photos."""
        if len({each.label for each in self.album.examples}) < 2:
            return None
        if not self._survey or self._survey.examples != self.album.examples:
            self._survey = Survey(self.album.examples)
        wanted = (self._survey, self.k, self.centre)
        if not self._audit or (self._audit.survey, self._audit.k, self._audit.centre) != wanted:
            self._audit = Audit(*wanted)
        return self._audit

    def classifier(self, with_photos: bool = False) -> Classifier:
        if not self.audit:
            raise CourseError("Add photos of at least two classes first.")
        return self.audit.classifier(reject=self.reject, with_photos=with_photos)

    @property
    def prediction(self) -> Predictions | None:
        return self.classifier().predict([self.query.vector]) if self.audit and self.query else None

    def settings(self, k: int, centre: float, reject: bool) -> None:
        check_settings(k, centre)
        self.k, self.centre, self.reject = k, centre, reject

    def add_class(self) -> None:
        self.album.add_class(self.album.free_name())

    def rename_class(self, label: str, value: str) -> None:
        self._new_names[label] = self.album.rename_class(label, value)
        self.selected = None

    def remove_class(self, label: str) -> None:
        self.album.remove_class(label)

    def turn_page(self, label: str) -> None:
        self.pages[label] = self.pages.get(label, 0) + 1

    def select(self, name: str) -> None:
        self.selected = None if name == self.selected else self.album.named(name).name

    def relabel(self, name: str, value: str) -> None:
        self.album.relabel(self.album.named(name), value)
        self.selected = None

    def remove(self, name: str) -> None:
        self.album.remove(self.album.named(name))
        self.selected = None

    def put_back(self) -> None:
        self.album.put_back()

    def add_file(self, label: str, name: str, content: bytes) -> None:
        if label not in self.album.classes:
            label = self._new_names.get(label, label)
        try:
            self.album.add_file(label, name, content)
            self.pages.pop(label, None)
        except UnreadablePhoto as error:
            self.notes.append(skip_note(name, error.reason))

    def add_from_folder(self, path: str, content: bytes, label: str | None = None) -> None:
        """`path` starts with the chosen folder. Without `label`, the next folder down names the class."""
        *folders, name = parts = path.split("/")
        if any(map(is_litter, parts[1:] if folders else parts)):
            return
        if label is None and not folders:
            self.notes.append(skip_note(name, "it was not dropped on a class"))
            return
        wanted = label or readable(folders[min(1, len(folders) - 1)]).strip()
        known = {each.casefold(): each for each in self.album.classes}
        self.add_file(known.get(wanted.casefold(), wanted), name, content)

    def try_file(self, name: str, content: bytes) -> None:
        self.query = None  # a file that cannot be read must not seem to have the last one's answer
        self.query, self._query_file = from_bytes(readable(name), content, cache=False), content

    def try_spare(self, step: int) -> None:
        spare = self.album.spare
        position = spare.index(self.query) + step if self.query in spare else 0
        self.query, self._query_file = spare[position % len(spare)], None

    def adopt_query(self, value: str) -> None:
        if self.query and self._query_file:
            self.add_file(value, self.query.name, self._query_file)
        elif self.query:
            self.album.adopt(self.query, value)

    def save(self, kind: str, with_photos: bool = False) -> None:
        """Each save is a new file beside the photos, so none is lost and none is handed in."""
        suffix = {"classifier": SUFFIX, "graph": ".onnx", "page": ".html"}[kind]
        with_photos = with_photos and kind != "graph"
        classifier = self.classifier(with_photos)
        path = unused(private_folder(self.folder) / f"classifier{suffix}")
        if suffix == SUFFIX:
            classifier.save(path)
        else:
            classifier.export(path, with_photos=with_photos)
        self.saved = path
