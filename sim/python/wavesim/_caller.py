"""Finds the user's line, for warnings and for the record of a free."""
import inspect

LIBRARIES = ("wavesim", "triton", "contextlib")


def caller() -> tuple[str, int, int]:
    """The file and line, and the `stacklevel` that they have for the function that asks."""
    frame, level = inspect.currentframe(), 0
    assert frame is not None
    while frame.f_back is not None and frame.f_globals.get("__name__", "").partition(".")[0] in LIBRARIES:
        frame, level = frame.f_back, level + 1
    return frame.f_code.co_filename, frame.f_lineno, level
