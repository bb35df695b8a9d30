"""The solvers: one small class each, one file a family."""

from linreg.solvers import plain  # noqa: F401
from linreg.solvers.base import SOLVERS, Solver, make_solver
from linreg.solvers.rated import RatedSolver
from linreg.solvers.settings import Setting

__all__ = ["SOLVERS", "RatedSolver", "Setting", "Solver", "make_solver"]
