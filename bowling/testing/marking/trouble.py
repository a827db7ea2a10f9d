"""Why a submission gets no mark."""


class MarkingError(BaseException):
    """Ends the marking of a submission. A student's `except Exception` must not swallow it."""


class NeverLoaded(MarkingError):
    """It was still loading when its time ran out."""
