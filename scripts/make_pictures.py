"""Remake the board's pictures and fetch its font: `python scripts/make_pictures.py`.

Needs npm, and the project installed. The results are committed, so this is run only when the deck
of objects changes.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from engine.yesss.objects import object_ids, picture_of
from tgbot.screens.board import PICTURE_PX

ASSETS = Path(__file__).resolve().parent.parent / "tgbot" / "screens" / "assets"
PACKAGES = (
    "@iconify-json/fluent-emoji@1.2.7",
    "@expo-google-fonts/nunito@0.4.2",
    "@resvg/resvg-js@2.6.2",
)
# resvg's edges are jagged at the final size, so it draws large and Pillow scales down.
RENDER_PX = 768

RASTERISE = """
const fs = require("fs");
const { Resvg } = require("@resvg/resvg-js");
for (const file of fs.readdirSync(".").filter((name) => name.endsWith(".svg"))) {
  const image = new Resvg(fs.readFileSync(file), { font: { loadSystemFonts: false } }).render();
  fs.writeFileSync(file.replace(/svg$/, "png"), image.asPng());
}
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        install = ["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit"]
        subprocess.run([*install, *PACKAGES], check=True)
        write_svgs(work / "node_modules/@iconify-json/fluent-emoji", work)
        subprocess.run(["node", "-e", RASTERISE], cwd=work, check=True)
        write_pictures(work, ASSETS / "objects")
        copy_font(work / "node_modules/@expo-google-fonts/nunito", ASSETS / "font")
    print(f"Wrote {len(object_ids())} pictures and the font to {ASSETS}")


def write_svgs(package: Path, target: Path) -> None:
    icon_set = json.loads((package / "icons.json").read_bytes())
    for object_id in object_ids():
        icon = icon_set | icon_set["icons"][picture_of(object_id)]
        (target / f"{object_id}.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{RENDER_PX}" height="{RENDER_PX}" '
            f'viewBox="0 0 {icon["width"]} {icon["height"]}">{icon["body"]}</svg>',
            encoding="utf-8",
        )


def write_pictures(source: Path, target: Path) -> None:
    """Replace the pictures. Their licence stays: the npm package names it but has no copy."""
    target.mkdir(parents=True, exist_ok=True)
    for stale in target.glob("*.webp"):
        stale.unlink()
    for object_id in object_ids():
        with Image.open(source / f"{object_id}.png") as large:
            # The drawings have uneven margins; without them each fills its card alike.
            drawing = large.crop(large.getchannel("A").point(lambda alpha: alpha // 32).getbbox())
        picture = ImageOps.contain(drawing, (PICTURE_PX, PICTURE_PX), Image.Resampling.LANCZOS)
        picture.save(target / f"{object_id}.webp", quality=85)


def copy_font(package: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(package / "800ExtraBold/Nunito_800ExtraBold.ttf", target / "Nunito.ttf")
    shutil.copyfile(package / "LICENSE_FONT", target / "LICENSE")


if __name__ == "__main__":
    main()
