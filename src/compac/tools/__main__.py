"""`python -m compac.tools` is the `compac` command."""

import sys

from compac.tools.cli import main

sys.exit(main())
