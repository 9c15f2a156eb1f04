"""Plays through pyglet's real XAudio2 driver over fake voices, while the device goes and comes."""

import sys
import threading
import time
from unittest.mock import MagicMock

import pyglet

pyglet.options.audio, pyglet.options.headless = ("silent",), True
pyglet.options.shadow_window = False
windows = MagicMock(**{"com.COMObject": object})
sys.modules["pyglet.libs.win32"] = windows
sys.modules["pyglet.media.drivers.xaudio2.lib_xaudio2"] = MagicMock()
sys.modules["pyglet.media.devices"] = MagicMock()
sys.modules["pyglet.media.devices.base"] = MagicMock()

from pyglet.media import drivers  # noqa: E402
from pyglet.media.drivers.xaudio2 import adaptation, interface  # noqa: E402

from webgal_py.audio import device as sound_device  # noqa: E402


class Voice:
    """It counts from zero, and plays a buffer whenever it is told to."""

    is_emitter, samples_played_at_last_recycle = False, 0

    def __init__(self, native, callback, channels, bits):
        self.channel_count, self.sample_size = channels, bits
        self.queue, self.samples_played, self.is_playing = [], 0, False
        self.submit_buffer = self.queue.append
        self._callback = callback

    buffers_queued = property(lambda self: len(self.queue))

    def acquired(self, on_buffer_end, rate):
        self._on_buffer_end = on_buffer_end

    def play(self):
        self.is_playing = True

    def stop(self):
        self.is_playing = False

    destroy = flush = stop

    def play_a_buffer(self):
        if self.is_playing and self.queue:
            self.samples_played += self.queue.pop(0).length * 8 // (2 * self.sample_size)
            self._on_buffer_end(0)


def hear(samples):
    """Whether the driver's voice gets that many. The limit only keeps a failure from hanging."""
    (voice,) = engine.active_voices
    deadline = time.monotonic() + 20
    while voice.samples_played < samples and time.monotonic() < deadline and not output.is_silent:
        output.update(0.0)
        voice.play_a_buffer()
        time.sleep(0.005)
    return voice.samples_played >= samples


def change_device(device):
    engine.on_default_changed(device, interface.DeviceFlow.OUTPUT)
    engine._check_state(0.0)


interface.XAudio2Driver.allow_3d, interface.XA2SourceVoice = False, Voice
interface.byref = interface.create_xa2_buffer = lambda same: same
drivers._audio_driver = adaptation.XAudio2Driver()
engine = drivers._audio_driver._xa2_driver
sound_device._LONGEST_OPENING_SECONDS = 50
output = sound_device.DeviceOutput()
output.open()


def start_sound():
    output.mixer.mute_for_video(False, float("1e12"))  # A change to come keeps the mixer busy.


if sys.argv[1] == "playing":
    start_sound()
    print(hear(48_000))
    change_device(None)
elif sys.argv[1] == "resting":
    change_device(None)
    start_sound()
    output.update(0.0)
    time.sleep(0.2)
else:
    start_sound()
    print(hear(4800))
    Voice.stop = Voice.destroy = lambda voice: threading.Event().wait()
    output.close()
    sys.exit()
change_device("headphones")
start_sound()
print(hear(24_000), output.take_fault())
output.close()
