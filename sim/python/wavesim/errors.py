"""What the package raises and warns of."""
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .report import Finding, Report


class Error(Exception):
    """The base of wavesim's own errors."""


class InputError(Error, ValueError):
    """An argument, a file or its content is wrong."""


class NotFoundError(InputError, LookupError):
    """There is no such kernel or variable, or no code for the target."""


class UnsupportedError(Error):
    """The input is valid, but wavesim cannot handle it."""


class ReportError(Error):
    """A launch or a check whose verdict is not clean."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message, report)
        self.report = report

    @property
    def findings(self) -> list[Finding]:
        return self.report.findings

    def __str__(self) -> str:
        return str(self.args[0])


class HazardError(ReportError):
    """There is an error finding."""


class IncompleteError(ReportError):
    """There is no error finding, but something was not run, analysed or decided."""


class FindingWarning(UserWarning):
    """Findings that raise nothing."""
