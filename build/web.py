"""Build dist/pygbag and dist/app, and a zip of each."""

import argparse
from pathlib import Path

from packing import DIST, exit_after
from packing.app_site import app_site, compile_archive
from packing.archives import QUICK, Files, write_folder, zipped
from packing.pygbag_site import ARCHIVE, pygbag_site
from packing.sources import web_files
from packing.wheel import pygame_wheel


def publish(folder: Path, site: Files) -> None:
    write_folder(folder, site)
    upload = folder.with_name(f"crownhead-{folder.name}.zip")
    size = upload.write_bytes(zipped(site, QUICK))
    print(f"Wrote {folder} and {upload.name} ({size / 1e6:.1f} MB)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=DIST, metavar="FOLDER", help="write here instead of dist")
    out = parser.parse_args().out
    # The small upload comes first, as it needs no wheel and no compiling.
    small = pygbag_site(web_files())
    publish(out / "pygbag", small)
    wheel = pygame_wheel()
    publish(out / "app", app_site(small[ARCHIVE], compile_archive(small[ARCHIVE], wheel), wheel))


if __name__ == "__main__":
    exit_after(main)
