"""Converts sound to packed floats, with no threads of FFmpeg's own.

PyAV's AudioResampler starts a thread for each core, and keeps them until the garbage collector
finds it. Play collects seldom, so they would pile up with every sound.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

import av
from av.filter import Graph


def resampled(
    frames: Iterable[av.AudioFrame], *, stereo: bool, rate: int | None = None
) -> Iterator[av.AudioFrame]:
    """The frames must all be of one form."""
    graph = None
    for frame in chain(frames, [None]):
        if graph is None:
            if frame is None:
                return
            layout = "stereo" if stereo else frame.layout.name
            wanted = ("flt", layout, rate or frame.rate)
            if (frame.format.name, frame.layout.name, frame.rate) == wanted:
                yield frame
                continue
            graph = _graph_for(frame, layout, rate or frame.rate)
        graph.push(frame)
        while True:
            try:
                result = graph.pull()
            except (av.error.BlockingIOError, av.error.EOFError):
                break
            assert isinstance(result, av.AudioFrame)
            yield result


def _graph_for(first: av.AudioFrame, layout: str, rate: int) -> Graph:
    graph = Graph()
    graph.threads = 1
    source = graph.add(
        "abuffer",
        sample_rate=str(first.rate),
        sample_fmt=first.format.name,
        channel_layout=first.layout.name,
        time_base=str(first.time_base or f"1/{first.rate}"),
    )
    form = graph.add("aformat", sample_fmts="flt", sample_rates=str(rate), channel_layouts=layout)
    graph.link_nodes(source, form, graph.add("abuffersink")).configure()
    return graph
