"""Type python -m kit check, python -m kit train or python -m kit submit."""

import sys

from .commands import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
