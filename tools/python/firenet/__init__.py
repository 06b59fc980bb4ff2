"""The Fire Net puzzle: the most blockhouses on a board with walls, so that none sees another.

A board is a 2-D array in which 0 is open, 1 a wall and 2 a hole, and True a wall; or its text; or
a list of its rows. A batch is a 3-D array. A size is a number or a pair.

>>> import firenet
>>> firenet.solve(".X../..../XX../....")
5
"""
from ._boards import Certificate, certify, guards, measure, solve
from ._core import version as _version
from ._merge import merge
from ._search import search
from ._solvers import Table
from ._spaces import Space
from ._surveys import SurveyRows, census, survey
from ._sweeps import Counterexample, SweepReport, sweep
from ._tables import build_table

__version__ = _version
__all__ = ["Certificate", "Counterexample", "Space", "SurveyRows", "SweepReport", "Table",
           "build_table", "census", "certify", "guards", "measure", "merge", "search", "solve",
           "survey", "sweep"]
