"""Files a folder or a bulk download into the class's submitted/ folder."""

import hashlib
import shutil
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from filelock import FileLock

from course_utils.base import CourseError

from .companions import courses_own, imported_by
from .folders import senders_by_folder
from .people import Register
from .placing import HandIn, Slot
from .recognising import Notebook, Releases, digest
from .records import INTAKE_FOLDER, move, write_through
from .senders import Sender, Senders
from .text import slug
from .unpacking import File, unpack


@dataclass(frozen=True)
class Placed:
    student: str
    assignment: str
    path: Path
    origin: str  # its path in the download
    changed: bool


@dataclass(frozen=True)
class Unmatched:
    path: str  # in the download
    reason: str
    kept: Path | None = None  # None if it could not be read, and so is only in the download


@dataclass(frozen=True)
class Intake:
    placed: list[Placed] = field(default_factory=list)
    unmatched: list[Unmatched] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def take_in(source: Path, folder: Path, only: str | None = None) -> Intake:
    """`only` is the assignment that the download is for. The source is never changed."""
    releases = Releases(folder)
    if only is not None and only not in releases.names:
        raise CourseError(f"There is no assignment {only}. The class has {', '.join(releases.names)}.")
    if not source.exists():
        raise CourseError(f"There is no file or folder {source}.")
    scratch = folder / INTAKE_FOLDER / "scratch"
    if scratch.resolve().is_relative_to(source.resolve()):
        raise CourseError(
            f"{source} holds the class's own files. Name a folder with only the hand-ins in it."
        )
    scratch.parent.mkdir(mode=0o700, exist_ok=True)
    with FileLock(scratch.with_name("lock")):
        shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
        scratch.mkdir()
        try:
            return _Sorter(folder, scratch, releases, only).sort(source)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


@dataclass
class _Sorter:
    folder: Path
    scratch: Path
    releases: Releases
    only: str | None
    intake: Intake = field(default_factory=Intake)
    # Python files, by their folder and sender, until it is known whether a notebook imports them.
    scripts: defaultdict[object, list[File]] = field(default_factory=lambda: defaultdict(list))
    imported: set[File] = field(default_factory=set)

    def sort(self, source: Path) -> Intake:
        unpacked = unpack(source, self.scratch)
        passed_over = courses_own(unpacked.files)
        files = [file for file in unpacked.files if file not in passed_over]
        senders = Senders(files, self.releases.names)
        hand_ins = self._without_unopened(self._hand_ins(files, senders, source.name))
        register = Register(self.folder)
        slots: defaultdict[tuple[str, str], list[HandIn]] = defaultdict(list)
        for hand_in in hand_ins:
            slots[register.enrol(hand_in.sender.person), str(hand_in.notebook.assignment)].append(hand_in)
        register.save(self.scratch)
        for (student, assignment), rivals in sorted(slots.items()):
            self._place(student, assignment, rivals, senders)
        for script in (
            each for group in self.scripts.values() for each in group if each not in self.imported
        ):
            self._set_aside(script, "It is not a notebook, and no notebook beside it imports it.")

        if not hand_ins:
            self.intake.notes.append(f"{source} holds no notebook that could be matched to a student.")
        if any(hand_in.sender.time for hand_in in hand_ins):
            self.intake.notes.append(
                "The download's times have no time zone, so give nbgrader its due dates without one."
            )
        if unpacked.litter:
            self.intake.notes.append(f"System files and checkpoints passed over: {unpacked.litter}.")
        if passed_over:
            self.intake.notes.append(f"Copies of the course's own files passed over: {len(passed_over)}.")
        return self.intake

    def _hand_ins(self, files: list[File], senders: Senders, source_name: str) -> list[HandIn]:
        notebooks: dict[File, tuple[Path, str, Notebook]] = {}
        for file in files:
            if file.problem or file.copy is None:
                self._set_aside(file, file.problem)
            elif file not in senders.receipts:
                content = file.copy.read_bytes()
                notebook = self.releases.identify(content, file.parts, self.only)
                if notebook is None and file.parts[-1].endswith(".py"):
                    self.scripts[_whereabouts(file, senders)].append(file)
                elif notebook is None:
                    self._set_aside(file, "It is not a notebook.")
                elif reason := self._unwanted(notebook.assignment):
                    self._set_aside(file, reason)
                else:
                    notebooks[file] = file.copy, digest(content), notebook

        stamped = {file: sender for file in notebooks if (sender := senders.of(file))}
        others = {file: str(found[2].assignment) for file, found in notebooks.items() if file not in stamped}
        known = stamped | senders_by_folder(others, self.releases.names, source_name)
        hand_ins = []
        for file, found in notebooks.items():
            if file not in known:
                self._set_aside(
                    file, "Its path names no student. Put it in a folder named after the student."
                )
            elif known[file].doubt:
                self._set_aside(file, known[file].doubt)
            else:
                hand_ins.append(HandIn(file, *found, known[file]))
        return hand_ins

    def _without_unopened(self, hand_ins: list[HandIn]) -> list[HandIn]:
        """A student who sends a whole folder has not handed in the notebooks that they never began."""
        begun = {
            (each.sender.person.key, each.notebook.assignment) for each in hand_ins if each.notebook.worth
        }
        at_work = {person for person, _ in begun}
        meant = [
            each
            for each in hand_ins
            if each.sender.person.key not in at_work
            or (each.sender.person.key, each.notebook.assignment) in begun
        ]
        if unopened := len(hand_ins) - len(meant):
            self.intake.notes.append(f"Untouched notebooks that came with other work, not filed: {unopened}.")
        return meant

    def _unwanted(self, assignment: str | None) -> str | None:
        if assignment is None:
            return "Neither its content nor its name shows which assignment it is."
        if assignment not in self.releases.names:
            return f"It is {assignment}, which this class has not released."
        return None if self.only in (None, assignment) else f"It is {assignment}, not {self.only}."

    def _place(self, student: str, assignment: str, rivals: list[HandIn], senders: Senders) -> None:
        if doubt := _doubt_between([rival.sender for rival in rivals], assignment):
            for rival in rivals:
                self._set_aside(rival.file, doubt)
            return
        slot = Slot(self.folder, student, assignment, self.scratch)
        try:
            placed, changed = slot.offer(rivals)
        except OSError as error:
            self.intake.unmatched.extend(
                Unmatched(rival.file.path, f"It could not be filed: {error}") for rival in rivals
            )
            return
        self.intake.notes.extend(slot.notes)
        if placed:
            self.intake.placed.append(Placed(student, assignment, slot.path, placed.file.path, changed))
            beside = self.scripts.get(_whereabouts(placed.file, senders), [])
            for name, script in imported_by(slot.path.read_bytes() if beside else b"", beside).items():
                if script.copy:
                    write_through(self.scratch, slot.path.with_name(name), script.copy.read_bytes())
                    self.imported.add(script)

    def _set_aside(self, file: File, reason: str) -> None:
        kept = None
        if file.copy:
            name = PurePosixPath(file.path)
            with file.copy.open("rb") as content:
                unique = hashlib.file_digest(content, "sha256").hexdigest()[:16]
            safe_name = f"{slug(str(name.parent / name.stem))}-{unique}.{slug(name.suffix) or 'bin'}"
            kept = self.folder / INTAKE_FOLDER / "unmatched" / safe_name.lstrip("-")
            move(file.copy, kept)
        self.intake.unmatched.append(Unmatched(file.path, reason, kept))


def _whereabouts(file: File, senders: Senders) -> object:
    sender = senders.of(file)
    return file.parts[:-1], sender.person.key if sender else None


def _doubt_between(senders: list[Sender], assignment: str) -> str | None:
    """Why none of these notebooks can be called one student's latest."""
    if len({sender.label for sender in senders} - {""}) < 2 or all(sender.order for sender in senders):
        return None
    if senders[0].person.system:
        return "It is one of several whose dates are not in English. Keep only the latest in the download."
    return (
        f"{senders[0].person.key} holds {assignment} under several names, which may be several people. "
        "Give each student a folder at the top, with one such notebook."
    )
