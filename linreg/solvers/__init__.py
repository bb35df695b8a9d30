"""The solvers: one small class each, one file a family."""

import importlib
import pkgutil

from linreg.solvers.base import SOLVERS, Solver, make_solver
from linreg.solvers.rated import BatchedSolver, RatedSolver
from linreg.solvers.settings import Setting

__all__ = ["SOLVERS", "BatchedSolver", "RatedSolver", "Setting", "Solver", "make_solver"]

_MENU = ("plain", "momentum", "adaptive", "searching", "direct")

# Importing a module registers its solvers. Those in any other file join the end of the menu.
for _module in (*_MENU, *(found.name for found in pkgutil.iter_modules(__path__))):
    importlib.import_module(f"{__name__}.{_module}")
