"""Puts the latest of a student's notebooks for one assignment into submitted/, and keeps the others."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .recognising import Notebook, Worth, digest
from .records import INTAKE_FOLDER, move, read_record, write_record, write_through
from .senders import Sender
from .unpacking import File

RECORD_FILE = ".intake.json"


@dataclass(frozen=True)
class HandIn:
    file: File
    copy: Path
    digest: str
    notebook: Notebook
    sender: Sender

    @property
    def rank(self) -> tuple[object, ...]:
        """The system's own order decides. Within one submission, there are only hints."""
        name = self.file.parts[-1]
        copy_number = re.search(r"(?:\((\d{1,3})\)|-(\d{1,3}))\.ipynb$", name)
        return (
            self.notebook.worth,
            self.sender.order or 0,
            ".backup-" not in name,
            self.file.saved,
            self.notebook.intact,
            int(copy_number[1] or copy_number[2]) if copy_number else 0,
            "hand-in" in self.file.parts,
            self.file.parts,
        )


@dataclass(frozen=True)
class Record:
    """Of the notebook in place. The defaults suit one that was put there by hand."""

    work: str = ""
    worth: int = Worth.WORK
    time: str | None = None
    order: int | None = None
    seen: list[str] = field(default_factory=list)  # so that a rerun undoes no repair or resubmission

    def objection_to(self, hand_in: HandIn) -> str | None:
        if hand_in.notebook.worth < self.worth:
            return "holds no work on this assignment"
        order = hand_in.sender.order
        if hand_in.notebook.worth == self.worth and order and self.order and order != self.order:
            return "is older" if order < self.order else None
        return "was taken in before" if hand_in.digest in self.seen else None

    def after(self, copies: list[HandIn]) -> "Record":
        """Handing in the same work again does not make it late."""
        notebook = max((copy.notebook for copy in copies), key=lambda each: each.worth)
        times = [str(copy.sender.time) for copy in copies if copy.sender.time]
        if self.time and self.work == notebook.work:
            times.append(self.time)
        orders = [
            self.order if self.worth == notebook.worth else None,
            *(copy.sender.order for copy in copies),
        ]
        return Record(
            notebook.work,
            notebook.worth,
            min(times, default=None),
            max(filter(None, orders), default=None),
            sorted({*self.seen, *(copy.digest for copy in copies)}),
        )


class Slot:
    """submitted/STUDENT/ASSIGNMENT."""

    def __init__(self, folder: Path, student: str, assignment: str, scratch: Path) -> None:
        self.path = folder / "submitted" / student / assignment / f"{assignment}.ipynb"
        self.notes: list[str] = []
        self._name = f"{student}/{assignment}"
        self._kept = folder / INTAKE_FOLDER / "replaced" / student / assignment
        self._scratch = scratch
        self._timestamp = self.path.with_name("timestamp.txt")
        self._record = self.path.with_name(RECORD_FILE)

    def offer(self, hand_ins: list[HandIn]) -> tuple[HandIn | None, bool]:
        """The hand-in that is in place afterwards, if any is, and whether the notebook changed."""
        best = max(hand_ins, key=lambda hand_in: hand_in.rank)
        for other in hand_ins:
            if other.digest != best.digest:
                self._keep(other.copy.read_bytes())
        self._note_choice(best, hand_ins)

        present = self.path.read_bytes() if self.path.exists() else None
        record = Record() if present is None else Record(**read_record(self._record))
        changed = present is None or digest(present) != best.digest
        if changed and present is not None:
            if objection := record.objection_to(best):
                self._keep(best.copy.read_bytes())
                self.notes.append(
                    f"{self._name}: {best.file.path} {objection}, so the notebook in submitted/ stays. "
                    f"To use it anyway, delete submitted/{self._name} first."
                )
                return None, False
            self._keep(present, with_timestamp=True)
            self.notes.append(f"{self._name}: replaced. The earlier notebook is in {self._kept}.")
        if changed:
            # In this order, a kill never leaves one notebook with another's time.
            self._timestamp.unlink(missing_ok=True)
            move(best.copy, self.path)
        copies = [each for each in hand_ins if each.notebook.work == best.notebook.work]
        self._stamp(record, record.after(copies))
        return best, changed

    def _stamp(self, earlier: Record, record: Record) -> None:
        if record.time and (record.time != earlier.time or not self._timestamp.exists()):
            write_through(self._scratch, self._timestamp, record.time.encode())
        if record != earlier:
            write_record(self._record, asdict(record), self._scratch)

    def _keep(self, content: bytes, with_timestamp: bool = False) -> None:
        path = self._kept / f"{digest(content)}.ipynb"
        if not path.exists():
            write_through(self._scratch, path, content)
        if with_timestamp and self._timestamp.exists():
            write_through(self._scratch, path.with_suffix(".timestamp.txt"), self._timestamp.read_bytes())

    def _note_choice(self, best: HandIn, hand_ins: list[HandIn]) -> None:
        if others := [each.file.path for each in hand_ins if each.notebook.work != best.notebook.work]:
            self.notes.append(
                f"{self._name}: chose {best.file.path} over {', '.join(others)}. See {self._kept}."
            )
        if best.notebook.worth == Worth.UNRECOGNISED:
            self.notes.append(f"{self._name}: nothing in {best.file.path} shows that it is this assignment.")
