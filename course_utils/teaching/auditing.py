"""An honest account of some examples: their score, what may be wrong with them, and what to do next."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base import CourseError
from ..centring import HeldOutVotes
from ..progress import progress_bar
from ..runtime import on_every_core
from .classifier import Classifier, check_settings
from .examples import Example
from .survey import Score, Survey, score_of

ENOUGH_PER_CLASS = 10
FEWEST_FOR_A_THRESHOLD = 6
TURNED_AWAY = 0.05  # the share of photos like the examples that the threshold may reject
ROUNDING = 1e-4  # room under the threshold, for an example's twin on another machine
MOST_NAMED = 6


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    rows: Sequence[int] = ()  # examples to look at


class Audit:
    def __init__(self, survey: Survey, k: int, centre: float) -> None:
        check_settings(k, centre)
        if len(survey.counts) < 2:
            raise CourseError("Add photos of at least two classes.")
        self.survey, self.k, self.centre = survey, k, centre

    @cached_property
    def _votes(self) -> HeldOutVotes:
        return self.survey.held_out.votes(self.k, self.centre)

    @property
    def score(self) -> Score:
        return score_of(self._votes.correct)

    def score_at(self, centre: float) -> Score:
        return self.score if centre == self.centre else Audit(self.survey, self.k, centre).score

    @property
    def min_sim(self) -> float | None:
        """The similarity that all but one in twenty of the examples reach with their nearest other."""
        nearest = np.sort(self._votes.similarities[:, 0])
        if len(nearest) < FEWEST_FOR_A_THRESHOLD:
            return None
        return max(-1, float(nearest[max(0, int(TURNED_AWAY * (len(nearest) + 1)) - 1)]) - ROUNDING)

    def classifier(self, *, reject: bool = True, with_photos: bool = False) -> Classifier:
        """All the examples with these settings. `reject` lets it say none of these."""
        examples = self.survey.examples if with_photos else []
        made = on_every_core(Example.thumbnail, examples)
        thumbnails = list(progress_bar("Thumbnails", len(examples), iterable=made, delay=1))
        min_sim = self.min_sim if reject else None
        return Classifier(self.survey.vectors, self.survey.labels, self.k, self.centre, min_sim, thumbnails)

    @property
    def basis(self) -> str:
        """What the score was measured on, and what it must beat."""
        scored, distinct = self.survey.scored, len(self.survey.distinct)
        commonest = np.unique_counts(self.survey.labels[scored]).counts.max() / len(scored)
        sample = f"Scored on a sample of the {distinct:,} different photos. " * (len(scored) < distinct)
        return f"{sample}Always naming the commonest class would score {commonest:.0%}."

    @property
    def findings(self) -> list[Finding]:
        """The gravest first."""
        return [*self._surroundings(), *self._too_few(), *self._labels(), *self._repeats()]

    def _surroundings(self) -> Iterator[Finding]:
        survey = self.survey
        if survey.given_away:
            edges = score_of(survey.edge_votes == survey.labels[survey.scored])
            yield Finding(
                "surroundings",
                f"The surroundings give away {_quoted(survey.given_away)}: the photos' edges alone get "
                f"{edges.right} of {edges.total} right. The score may be for the place, not the subject. "
                "(If your subjects fill the photos to their edges, this warning does not apply.)",
            )

    def _too_few(self) -> Iterator[Finding]:
        few = [f"“{name}” has {n}" for name, n in sorted(self.survey.counts.items()) if n < ENOUGH_PER_CLASS]
        if few:
            yield Finding(
                "too few",
                f"Too few to judge by: {_listed(few)}. Aim for {ENOUGH_PER_CLASS} different photos a class.",
            )

    def _labels(self) -> Iterator[Finding]:
        examples, outvoted = self.survey.examples, self.survey.outvoted
        if twice := self.survey.labelled_twice:
            pairs = _listed(f"{examples[a].name} and {examples[b].name}" for a, b in twice)
            rows = [row for pair in twice for row in pair]
            yield Finding("labelled twice", f"These look like one photo in two classes: {pairs}.", rows)
        if outvoted:
            doubts = _listed(f"{examples[row].name} looks like “{label}”" for row, label in outvoted.items())
            yield Finding("wrong label", f"Check these labels: {doubts}.", list(outvoted))

    def _repeats(self) -> Iterator[Finding]:
        survey = self.survey
        if repeats := np.flatnonzero(survey.burst_of != np.arange(len(survey.examples))).tolist():
            names = _listed(survey.examples[row].name for row in repeats)
            yield Finding(
                "repeats",
                f"Near-duplicates and bursts count once, so {len(survey.examples):,} photos count as "
                f"{len(survey.distinct):,}. Repeats: {names}.",
                repeats,
            )

    @property
    def next_photo(self) -> Finding:
        survey, labels = self.survey, self.survey.labels[self.survey.scored]
        if survey.given_away:
            label = min(survey.given_away, key=survey.counts.__getitem__)
            elsewhere = int(survey.scored[(labels != label) & (survey.edge_votes != label)][0])
            text = f"“{label}”, in the place where {survey.examples[elsewhere].name} was taken."
            return Finding("next", text, [elsewhere])
        scarcest = min(sorted(survey.counts), key=survey.counts.__getitem__)
        if survey.counts[scarcest] < ENOUGH_PER_CLASS:
            return Finding("next", f"another “{scarcest}”: a different one if you can, or from another side.")
        missed = ~self._votes.correct & ~np.isin(survey.scored, list(survey.outvoted))
        if not missed.any():
            return Finding(
                "next", "some of each class on another day, to test on. No score here can replace that."
            )
        loneliest = np.where(missed, self._votes.similarities[:, 0], np.inf).argmin()
        row, taken_for = int(survey.scored[loneliest]), self._votes.predicted[loneliest]
        example = survey.examples[row]
        text = f"another “{example.label}” like {example.name}, which was taken for “{taken_for}”."
        return Finding("next", text, [row])

    def __repr__(self) -> str:
        threshold = self.min_sim
        notes = [
            self.basis,
            "Too few photos to set a threshold for none of these."
            if threshold is None
            else f"None of these: below a similarity of {threshold:.2f}, with centring {self.centre:g}.",
            *(f"Warning: {finding.text}" for finding in self.findings),
            f"Photograph next: {self.next_photo.text}",
        ]
        return "\n".join([
            f"Leaving one out, with k = {self.k}:",
            f"  raw      {self.score_at(0)}",
            f"  centred  {self.score_at(self.centre or 1)}",
            *(textwrap.fill(note, 96, subsequent_indent="  ", break_on_hyphens=False) for note in notes),
        ])  # fmt: skip


def _listed(items: Iterable[str]) -> str:
    items = list(items)
    return "; ".join(items[:MOST_NAMED]) + f"; and {len(items) - MOST_NAMED:,} more" * (
        len(items) > MOST_NAMED
    )


def _quoted(names: Sequence[str]) -> str:
    return " and ".join(f"“{name}”" for name in names) if len(names) <= 3 else f"{len(names)} of the classes"
