"""`python -m fracas.app` is `fracas`."""

import sys

from fracas.app.main import main

if __name__ == "__main__":
    sys.exit(main())
