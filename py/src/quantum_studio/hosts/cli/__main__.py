import sys

from quantum_studio.hosts.cli import main

sys.exit(main())
