"""Installs exact conda-forge packages where there is no conda client. Arguments: CACHE PREFIX SPEC..."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def main(cache: Path, prefix: str, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


asyncio.run(main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))
# The library's threads can crash the interpreter while it shuts down, after all the work is done.
os._exit(0)
