"""Adds sounds together. One thread gives timed orders and never waits; another may mix."""

from collections import deque
from collections.abc import Callable

import numpy as np

from webgal_py.audio.channel import CUT_MS, Channel, Gain
from webgal_py.media.samples import RATE, Samples, samples_in, silence

# After a peak, the limiter gives back this much gain with each sample.
_RELEASE = 2 / RATE


class Mixer:
    def __init__(self) -> None:
        self._orders: deque[tuple[float, Callable[[], None]]] = deque()
        self._channels: list[Channel] = []
        self._unmuted = Gain(1.0)
        self._headroom = 1.0

    @property
    def is_idle(self) -> bool:
        return not (self._orders or self._channels)

    def start(self, channel: Channel, now: float) -> None:
        self._orders.append((now, lambda: self._channels.append(channel)))

    def glide(self, channel: Channel, now: float, *legs: tuple[float, float]) -> None:
        self._orders.append((now, lambda: channel.gain.glide(*legs)))

    def stop(self, channel: Channel, now: float, fade: float = 0.0) -> None:
        def leave() -> None:
            channel.is_leaving = True
            channel.gain.glide((0.0, fade))

        self._orders.append((now, leave))

    def mute(self, muted: bool, now: float) -> None:
        """Channels that yield play on unheard."""
        self._orders.append((now, lambda: self._unmuted.glide((float(not muted), CUT_MS))))

    def mix(self, count: int, now: float, *, wait: bool) -> Samples:
        """The next samples, which are heard from `now`. `wait` lets decoders catch up."""
        mix = silence(count)
        done = 0
        while done < count:
            until = count
            while self._orders:
                due = samples_in(self._orders[0][0]) - samples_in(now)
                if due > done:
                    until = min(count, due)
                    break
                self._orders.popleft()[1]()
            self._add_channels(mix[done:until], now + done * 1000 / RATE, wait)
            done = until
        return self._limited(mix)

    def pass_unheard(self) -> None:
        """Carry out every order without mixing, and let go of the sounds that were stopped."""
        while self._orders:
            self._orders.popleft()[1]()
        self._drop(lambda channel: channel.is_leaving)

    def close(self) -> None:
        self.pass_unheard()
        self._drop(lambda channel: True)

    def _add_channels(self, mix: Samples, now: float, wait: bool) -> None:
        unmuted = self._unmuted.take(len(mix))
        for channel in self._channels:
            gain = channel.gain.take(len(mix)) * (unmuted if channel.yields else 1.0)
            mix += channel.take(len(mix), now, wait=wait) * gain
        self._drop(lambda channel: channel.is_spent)

    def _drop(self, is_unwanted: Callable[[Channel], bool]) -> None:
        for channel in list(filter(is_unwanted, self._channels)):
            self._channels.remove(channel)
            channel.stream.close()

    def _limited(self, mix: Samples) -> Samples:
        """Turn down at once for a peak that would clip, and come back slowly."""
        sizes = np.abs(mix)
        if not len(mix) or (self._headroom == 1 and sizes.max() <= 1):
            return mix
        allowed = 1 / np.maximum(sizes.max(axis=1), 1)
        released = _RELEASE * np.arange(1, len(mix) + 1)
        gain = np.minimum(np.minimum.accumulate(allowed - released), self._headroom) + released
        self._headroom = min(1.0, round(float(gain[-1]), 9))
        mix *= gain[:, None]
        return mix.clip(-1, 1)
