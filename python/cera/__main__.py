"""The `cera` command of a wheel, which becomes the program itself."""

import os
import signal
import sys

from cera._program import PACKAGED


def main() -> None:
    # Python ignores these. The program would inherit that, and pass it on to the job of `cera run`.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(PACKAGED, ["cera", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"cera: error: cannot run {PACKAGED}: {error.strerror}")


if __name__ == "__main__":
    main()
