"""The inner loops of exact planning. They use only numbers and arrays, so they can be compiled as they are."""

from mazepup.learning.solver.loops.blending import blend_outcomes, count_parts, write_recipes
from mazepup.learning.solver.loops.elimination import solve_equations
from mazepup.learning.solver.loops.following import add_up_prospects, find_reached, trace_routes
from mazepup.learning.solver.loops.measuring import elimination_work, mark_endless, reward_range
from mazepup.learning.solver.loops.searching import (
    aim_nearer,
    link_back,
    mark_chosen,
    prune,
    search_from_endings,
    search_from_seeds,
)
from mazepup.learning.solver.loops.sweeping import ROUNDING, choice_value, fill_in, improve, mark_best, sweep
from mazepup.learning.solver.loops.textbook import look_ahead, sweep_once

__all__ = ["ENTRIES", "ROUNDING", "aim_nearer", "choice_value"]

# What Python calls through `kernel.run`.
ENTRIES = (
    *(link_back, search_from_endings, search_from_seeds, mark_chosen, prune, aim_nearer),
    *(reward_range, mark_endless, elimination_work),
    *(sweep, improve, fill_in, mark_best),
    *(sweep_once, look_ahead),
    solve_equations,
    *(find_reached, trace_routes, add_up_prospects),
    *(count_parts, write_recipes, blend_outcomes),
)
