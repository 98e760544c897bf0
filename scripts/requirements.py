"""Prints what bitsleft and some of its extras depend on, as a requirements file."""

import argparse
import tomllib
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extras", nargs="*")
    parser.add_argument("--build", action="store_true", help="add what the build needs")
    parser.add_argument("--lowest", action="store_true", help="pin the lowest declared versions")
    asked = parser.parse_args()
    declared = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())
    project = declared["project"]
    for requirement in (
        *project["dependencies"],
        *(one for extra in asked.extras for one in project["optional-dependencies"][extra]),
        *(declared["build-system"]["requires"] if asked.build else ()),
    ):
        print(requirement.replace(">=", "==") if asked.lowest else requirement)


if __name__ == "__main__":
    main()
