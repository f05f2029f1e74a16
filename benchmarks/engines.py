"""This benchmark times the pixel engine and the mixer natively, without Wine or emulation."""

import argparse
from importlib import import_module
from typing import Any

from benchmarks import mixer_engine, pixel_engine
from shim import project_file


def main() -> None:
    """Call the compiled engines through the bridge modules of the tests."""
    parser = argparse.ArgumentParser(prog="scripts/benchmark engines", description=__doc__)
    parser.add_argument("--only", default="", help="time only the blits whose names contain this")
    parser.add_argument("--engine", choices=("pixels", "mixer"), help="time only this engine")
    options = parser.parse_args()
    host = import_module("tests.host")

    def engine(name: str, bridge: str) -> Any:
        return host.build(
            import_module(f"freedirect.{name}"), project_file("tests") / name / bridge
        )

    if options.engine != "mixer":
        pixel_engine.report(engine("pixels", "engine_bridge.py"), options.only)
        print()
    if options.engine != "pixels":
        mixer_engine.report(engine("mixer", "mixer_bridge.py"))


if __name__ == "__main__":
    main()
