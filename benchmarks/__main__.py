import argparse
import importlib
import secrets

import numpy as np

PARTS = (
    "solvers",
    "scaling",
    "derivatives",
    "network",
    "site",
    "page",
    "practice",
    "slides",
    "lab",
    "build",
)

parser = argparse.ArgumentParser(description="Print the book's benchmarks as Markdown.")
parser.add_argument(
    "parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default"
)
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"there is no benchmark called {', '.join(unknown)}")

print(f"Seed {arguments.seed}. A ratio above 1 means that we are faster.")
for part in arguments.parts or PARTS:
    print(f"\n## {part}")
    importlib.import_module(f"benchmarks.{part}").run(
        np.random.default_rng(arguments.seed)
    )
