"""Lets `python -m rocdisc` stand for the command `rocdisc`."""

from rocdisc._cli import main

if __name__ == "__main__":
    main()
