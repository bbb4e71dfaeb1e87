"""The `innsight` command, which is also `python -m innsight`."""

import os
import signal
import sys

from innsight._native import command_line

_STANDARD_ERROR = 2


def _fill_closed_streams() -> None:
    """As a Rust program does when it starts. A results file would otherwise get the number of a
    closed stream, and with it all that is printed there.
    """
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= _STANDARD_ERROR:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def main() -> int:
    _fill_closed_streams()
    # Python's handler acts only between lines of Python, and so would never stop `serve` or `play`.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command_line(["innsight", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
