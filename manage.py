#!/usr/bin/env python
"""In a checkout, `python manage.py ARGS` is what `stepmend ARGS` is once installed."""

from tutor.cli import main

if __name__ == "__main__":
    main()
