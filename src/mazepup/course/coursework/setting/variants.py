"""Making students' variants of an assignment's worlds, and proving that full marks can be had in each."""

from collections.abc import Mapping
from functools import partial
from math import ceil, inf
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.course.coursework.english import count
from mazepup.course.coursework.kit.rules import World, board_of, box_world
from mazepup.course.coursework.outline import MOVE_PIECES, Outline
from mazepup.course.coursework.record import Variant, pack
from mazepup.course.coursework.sharing import Mapper
from mazepup.course.coursework.subjects import marker_for
from mazepup.course.coursework.subjects.maps import upside_down, vary
from mazepup.course.coursework.subjects.marker import Passes, Proof
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.pictures.outputs.progress import progress
from mazepup.training.results.solution import solve

ROUNDS, TRIES, SEEDS = 40, 10, 5


def prove(
    outline: Outline,
    worlds: Mapping[str, World],
    passes: Passes,
    seed: int,
    pace: Mapping[str, tuple[float, float]] = {},
) -> Variant | None:
    """Have a correct learner do each job in these worlds. Gives None if one's effort is outside its `pace`."""
    facts, proofs = {}, {}
    for name, job in outline._replace(worlds=worlds).jobs.items():
        if job.world:
            marker = marker_for(job)
            facts[name] = marker.facts(job.world, job.settings)
            job = job._replace(settings={**job.settings, "seed": seed}, facts=facts[name])
            if (proof := marker.prove(job, passes, pace.get(name, (0, inf)))) is None:
                return None
            proofs[name] = proof
    return Variant(pack(worlds), facts, proofs)


def prove_again(outline: Outline, passes: Passes, variant: Variant) -> Variant:
    """Prove a variant under new pass marks, with a few seeds if need be."""
    for seed in range(1, 4):
        variant = prove(outline, variant.worlds, passes, seed) or variant
        if not variant.short_of:
            break
    return variant


def prove_original(outline: Outline, passes: Passes) -> Variant:
    """Prove the original worlds. Each proof's effort is the middle one of several seeds."""
    trials = list(filter(None, (prove(outline, outline.worlds, passes, seed) for seed in range(1, SEEDS + 1))))
    good = [trial for trial in trials if not trial.short_of]
    if len(good) <= SEEDS // 2:
        missed = next(trial.short_of for trial in trials if trial.short_of)
        raise BadValueError(
            f"A correct solution earned full marks on only {len(good)} of {SEEDS} seeds. "
            f"Give it longer in its settings, or ease the rubric for: {missed}."
        )
    efforts = {name: median(trial.proofs[name].effort for trial in good) for name in good[0].proofs}
    return good[0]._replace(proofs={name: one._replace(effort=efforts[name]) for name, one in good[0].proofs.items()})


class Search(NamedTuple):
    """All that it takes to find one more variant, in any process."""

    outline: Outline
    folder: Path  # Where the lecturer's own files are.
    passes: Passes
    original: Variant

    def find(self, taken: frozenset[str], seed: int) -> list[Variant]:
        """Try a few candidates. A map that is kept also gives its upside-down twin."""
        rng, within = Random(seed), self.outline.pace_within
        efforts = {name: proof.effort for name, proof in self.original.proofs.items() if proof.effort and within}
        pace = {name: (effort / within, effort * within) for name, effort in efforts.items()}
        for _ in range(TRIES):
            worlds = {name: self._varied(name, rng) for name in self.outline.worlds}
            try:
                if pack(worlds) in taken or not self._is_as_rich(worlds):
                    continue
                variant = prove(self.outline, worlds, self.passes, 1, pace)
            except MazepupError:  # This candidate does not suit one of the functions.
                continue
            if variant and not variant.short_of:
                return [variant, *self._twin(variant)]
        return []

    def _varied(self, name: str, rng: Random) -> World:
        source, original = self.outline.sources[name], self.outline.worlds[name]
        if isinstance(source.vary, str):
            return box_world(vary(board_of(original), rng))
        changes = {setting: _pick(choices, rng) for setting, choices in source.vary.items()}
        return source.make(self.folder, changes) if changes else original

    def _is_as_rich(self, worlds: Mapping[str, World]) -> bool:
        for name, job in self.outline.jobs.items() if self.outline.best_within else ():
            if job.world:
                both = job.world, worlds[self.outline.write[name]["world"]]
                usual, best = (solve(world_of(world), job.settings.get("gamma")).value for world in both)
                if abs(best - usual) > self.outline.best_within * abs(usual):
                    return False
        return True

    def _twin(self, variant: Variant) -> list[Variant]:
        jobs = self.outline.jobs
        proofs: dict[str, Proof] = {}
        for name, proof in variant.proofs.items():
            if mirrored := marker_for(jobs[name]).mirrored(proof):
                proofs[name] = mirrored
        if len(proofs) < len(variant.proofs) or any(one.vary != MOVE_PIECES for one in self.outline.sources.values()):
            return []
        worlds = {name: box_world(upside_down(board_of(world))) for name, world in variant.worlds.items()}
        return [Variant(pack(worlds), variant.facts, proofs)]


def _pick(choices: Any, rng: Random) -> Any:
    """One of a list, or a number between two others. It is a whole one if they both are."""
    if isinstance(choices, list):
        return rng.choice(choices)
    low, high = choices["from"], choices["to"]
    if isinstance(low, int) and isinstance(high, int):
        return rng.randint(low, high)
    return min(high, max(low, float(f"{rng.uniform(low, high):.3g}")))


def new_variants(wanted: int, taken: set[str], search: Search, rng: Random, mapper: Mapper) -> list[Variant]:
    """Find this many that nobody has, or as many as there seem to be."""
    found: dict[str, Variant] = {}
    each = 2 if all(source.vary == MOVE_PIECES for source in search.outline.sources.values()) else 1
    with progress("Making variants") as report:
        for round_ in range(ROUNDS):
            missing, before = wanted - len(found), len(found)
            if missing <= 0:
                break
            # The first round is a small one, in case there are only a few to find.
            seeds = [rng.getrandbits(64) for _ in range(min(ceil(missing / each), 8 * 4**round_))]
            # Maps are hardly ever met twice, so it is not worth sending them all to each process.
            known = frozenset(taken | found.keys() if each == 1 and len(taken) + len(found) < 64 else ())
            for some in mapper(partial(search.find, known), seeds):
                found |= {variant.packed: variant for variant in some if variant.packed not in taken}
                report(min(1, len(found) / wanted), count(len(found), "variant"))
            if (len(seeds) >= 8 or round_ > 8) and len(found) - before < len(seeds) / 4:  # It finds the same few.
                break
    return list(found.values())[:wanted]
