"""Passes over IR, and what a plugin needs to write one. `passes.debug` keeps debug info true meanwhile."""

from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.kinds import BrokenModule, FunctionPass, ModulePass, Pass, PassContext
from pylit_sim.passes.pipeline import Pipeline, PipelineSyntaxError, parse_pipeline

__all__ = [
    "BrokenModule",
    "FunctionEditor",
    "FunctionPass",
    "ModulePass",
    "Pass",
    "PassContext",
    "Pipeline",
    "PipelineSyntaxError",
    "parse_pipeline",
]
