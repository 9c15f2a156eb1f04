"""The names that Windows keeps for devices, which no file may have."""

import re

_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\..*)?", re.IGNORECASE | re.DOTALL)


def is_device_name(name: str) -> bool:
    return _DEVICE.fullmatch(name) is not None
