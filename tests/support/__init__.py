"""What the tests share: the slow twins of the fast code, and stand-ins for the outside world."""

from pathlib import Path

TESTS = Path(__file__).parent.parent
SAMPLES = TESTS / "samples"
