"""The Rust libraries that are compiled into a wheel, from its CycloneDX bill of materials."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from webgal_py.tools.build.unpacking import Files


class Crate(NamedTuple):
    title: str
    licence: str  # an SPDX expression
    authors: str
    source: str


_STANDARD_LIBRARY = Crate(
    "Rust's standard library",
    "MIT OR Apache-2.0",
    "The Rust Project Contributors",
    "https://github.com/rust-lang/rust",
)


def crates_in(wheel: Files) -> list[Crate]:
    bills = (data for name, data in wheel.items() if re.search(r"(^|/)sboms/.*\.json$", name))
    crates = sorted({crate for bill in bills for crate in _crates_of(json.loads(bill))})
    return [_STANDARD_LIBRARY, *crates] if crates else []


def _crates_of(bill: dict[str, Any]) -> Iterator[Crate]:
    for part in bill.get("components", []):
        if part.get("purl", "").startswith("pkg:cargo/"):
            links = {link["type"]: link["url"] for link in part.get("externalReferences", [])}
            names = (each.get("expression") or each["license"]["id"] for each in part["licenses"])
            yield Crate(
                f"{part['name']} {part['version']}",
                " AND ".join(names),
                re.sub(r"\s*<[^>]*>", "", part.get("author") or f"the authors of {part['name']}"),
                links.get("vcs") or links.get("website") or f"the crate {part['name']}",
            )
