"""Table + choices -> Problem: terms, scaling, cost, gradient, curvature and optimum."""

from linreg.problem.bowl import Bowl
from linreg.problem.build import make_problem
from linreg.problem.features import Feature
from linreg.problem.model import Problem
from linreg.problem.scaling import SCALINGS

__all__ = ["SCALINGS", "Bowl", "Feature", "Problem", "make_problem"]
