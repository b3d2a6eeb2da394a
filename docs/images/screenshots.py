"""Redraws the pictures in this folder: python docs/images/screenshots.py JAVA_CHECKOUT [SATDGATE_OPTION...]"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

COMMANDS = {"plan": ["plan"], "history": ["history", "--last", "1000"]}


def main(checkout: str) -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, arguments in COMMANDS.items():
            report = Path(scratch, f"{name}.html")
            command = [sys.executable, "-m", "satdgate", *arguments, f"--report=html={report}", *sys.argv[2:]]
            subprocess.run(command, cwd=checkout, check=True)
            page = browser.new_page(viewport={"width": 1280, "height": 1000}, offline=True)
            page.goto(report.as_uri())
            page.screenshot(path=Path(__file__).with_name(f"{name}.png"))


if __name__ == "__main__":
    main(sys.argv[1])
