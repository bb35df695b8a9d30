"""python -m benchmarks [api] [browser] [classroom] [memory]: prints a Markdown table."""

import sys

from benchmarks import api, browser, classroom, memory

GROUPS = {
    "api": api.results,
    "browser": browser.results,
    "classroom": classroom.results,
    "memory": memory.results,
}

if __name__ == "__main__":
    print("| work | ours | beside | its figure | ratio | target |\n" + "| --- " * 6 + "|")
    for group in sys.argv[1:] or GROUPS:
        for result in GROUPS[group]():
            print(result, flush=True)
