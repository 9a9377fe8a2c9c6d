"""Runs and checks AMD GPU kernels without a GPU. The manual is docs/python.md."""
from ._arrays import Strided
from ._library import VERSION as __version__
from .buffer import Buffer
from .context import Context, Device
from .errors import (Error, FindingWarning, HazardError, IncompleteError, InputError, NotFoundError, ReportError,
                     UnsupportedError)
from .kernel import Kernel
from .module import Module
from .parameter import Parameter
from .report import Finding, Launch, Report
from .static import check

__all__ = ["Buffer", "Context", "Device", "Error", "Finding", "FindingWarning", "HazardError", "IncompleteError",
           "InputError", "Kernel", "Launch", "Module", "NotFoundError", "Parameter", "Report", "ReportError", "Strided",
           "UnsupportedError", "__version__", "check"]
