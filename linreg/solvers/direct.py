"""Solvers that jump to the answer, wherever they start."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.solvers.base import Solver


@dataclass(frozen=True, kw_only=True)
class DirectSolver(Solver):
    iterative = False
    move = "jump to the answer"


@dataclass(frozen=True, kw_only=True)
class NormalEquation(DirectSolver):
    name = "normal"
    title = "Normal equation"
    colour = "#738486"
    rule = r"\theta = (X^\top X)^{-1} X^\top y"
    about = "The shortest formula; it loses twice as many digits as QR when features are alike."
    source = "Legendre (1805) and Gauss (1809)"

    @staticmethod
    def descend(X: Floats, y: Floats) -> Iterator[Floats]:
        sizes = np.linalg.norm(X, axis=0)
        X = X / sizes  # so that no column's units cost digits
        yield np.linalg.solve(X.T @ X, X.T @ y) / sizes


@dataclass(frozen=True, kw_only=True)
class QR(DirectSolver):
    name = "qr"
    title = "QR decomposition"
    colour = "#c82004"
    rule = r"X = QR, \quad R \, \theta = Q^\top y"
    about = "Accurate even when features are alike; about twice the work of the normal equation."
    source = "Householder (1958) and Golub (1965)"

    @staticmethod
    def descend(X: Floats, y: Floats) -> Iterator[Floats]:
        Q, R = np.linalg.qr(X)
        aim, theta = Q.T @ y, np.zeros(len(R))
        for j in reversed(range(len(R))):  # R is triangular, so each row settles one parameter
            theta[j] = (aim[j] - R[j] @ theta) / R[j, j]
        yield theta


@dataclass(frozen=True, kw_only=True)
class SVD(DirectSolver):
    name = "svd"
    title = "Singular value decomposition"
    colour = "#9565a5"
    rule = r"X = U \Sigma V^\top, \quad \theta = V \Sigma^{-1} U^\top y"
    about = "Shows how firmly the data fixes each direction; the slowest of the direct methods."
    source = "Golub and Kahan (1965)"

    @staticmethod
    def descend(X: Floats, y: Floats) -> Iterator[Floats]:
        sizes = np.linalg.norm(X, axis=0)
        U, singular_values, Vt = np.linalg.svd(X / sizes, full_matrices=False)
        yield Vt.T @ (U.T @ y / singular_values) / sizes
