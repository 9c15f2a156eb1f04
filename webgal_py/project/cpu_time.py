"""Processor time, for the one limit that an estimate of work cannot keep by itself."""

import time


def processor_seconds() -> float:
    """This thread's, so that neither waiting nor a busy machine counts."""
    return time.thread_time()
