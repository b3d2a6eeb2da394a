"""Which projects are trained on, tuned on and tested on."""

import hashlib

from training.corpus import sources

# The projects of SARDELE's labels are always tested on, so no teacher and no shipped network has seen them.
LABELLED_PROJECTS = ("camel", "gerrit", "hadoop", "logging-log4j1", "tomcat")
PARTS = ("train", "validation", "test")


def part_of(project: str) -> str:
    if project not in {source.project for source in sources()}:
        return "test"
    lot = hashlib.sha256(project.encode()).digest()[0] % 8
    if lot == 0 or project in LABELLED_PROJECTS:
        return "test"
    return "validation" if lot == 1 else "train"
