"""Adds sounds together. One thread queues timed changes and never waits; another may mix."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import get_args

from webgal_py.audio.channel import CUT_MS, Bus, Channel, Gain
from webgal_py.media import lazy_numpy as np
from webgal_py.media.samples import RATE, Samples, samples_in, silence

# After a peak, the limiter gives back this much gain with each sample.
_RELEASE = 2 / RATE
# About two frames, so that the steps of a dragged slider join up.
_VOLUME_MS = 30.0


class Mixer:
    def __init__(self) -> None:
        self._changes: deque[tuple[float, Callable[[], None]]] = deque()
        self._channels: list[Channel] = []
        self._buses: dict[Bus, Gain] = {bus: Gain(1.0) for bus in get_args(Bus)}
        self._video_gain = Gain(1.0)
        self._headroom = 1.0

    @property
    def is_idle(self) -> bool:
        return not (self._changes or self._channels)

    def start(self, channel: Channel, now: float) -> None:
        self._changes.append((now, lambda: self._channels.append(channel)))

    def ramp(self, channel: Channel, now: float, *segments: tuple[float, float]) -> None:
        self._changes.append((now, lambda: channel.gain.ramp(*segments)))

    def pan(self, channel: Channel, now: float, pan: float) -> None:
        self._changes.append((now, lambda: channel.pan.ramp((pan, _VOLUME_MS))))

    def stop(self, channel: Channel, now: float, fade: float = 0.0) -> None:
        def fade_out() -> None:
            channel.is_stopping = True
            channel.gain.ramp((0.0, fade))

        self._changes.append((now, fade_out))

    def mute_for_video(self, muted: bool, now: float) -> None:
        """Channels that are `video_mutes` play on unheard."""
        self._changes.append((now, lambda: self._video_gain.ramp((float(not muted), CUT_MS))))

    def preset_volumes(self, volumes: Mapping[Bus, float]) -> None:
        """Before the first sound. It queues no change, so it does not wake a device."""
        self._buses.update({bus: Gain(volume) for bus, volume in volumes.items()})

    def set_volumes(self, volumes: Mapping[Bus, float], now: float) -> None:
        def apply() -> None:
            in_use = {channel.bus for channel in self._channels}
            for bus, volume in volumes.items():
                if bus in in_use:
                    self._buses[bus].ramp((volume, _VOLUME_MS))
                else:  # A sound that starts now must not be heard at the old volume.
                    self._buses[bus] = Gain(volume)

        self._changes.append((now, apply))

    def mix(self, count: int, now: float, *, wait: bool) -> Samples:
        """The next samples, which are heard from `now`. `wait` lets decoders catch up."""
        mix = silence(count)
        done = 0
        while done < count:
            until = count
            while self._changes:
                due = samples_in(self._changes[0][0]) - samples_in(now)
                if due > done:
                    until = min(count, due)
                    break
                self._changes.popleft()[1]()
            self._add_channels(mix[done:until], now + done * 1000 / RATE, wait)
            done = until
        return self._limited(mix)

    def skip_mixing(self) -> None:
        """Apply every change without mixing, and let go of the sounds that were stopped."""
        while self._changes:
            self._changes.popleft()[1]()
        self._drop(lambda channel: channel.is_stopping)

    def close(self) -> None:
        self.skip_mixing()
        self._drop(lambda channel: True)

    def _add_channels(self, mix: Samples, now: float, wait: bool) -> None:
        video_gain = self._video_gain.take(len(mix))
        volumes = {bus: gain.take(len(mix)) for bus, gain in self._buses.items()}
        for channel in self._channels:
            gain = channel.gain.take(len(mix)) * (video_gain if channel.video_mutes else 1.0)
            mix += channel.take(len(mix), now, wait=wait) * (
                gain * volumes[channel.bus] * channel.balance(len(mix))
            )
        self._drop(lambda channel: channel.is_finished)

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
