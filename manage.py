#!/usr/bin/env python
from red7site.cli import main

if __name__ == "__main__":
    main()
