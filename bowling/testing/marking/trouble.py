"""Why a submission gets no mark."""


class Trouble(BaseException):
    """Ends the marking of a submission. A student's `except Exception` must not swallow it."""


class NeverLoaded(Trouble):
    """It was still loading when its time ran out."""
