import subprocess
import sys
from pathlib import Path

import pytest

FAIL = "raise RuntimeError('CUDA error: device-side assert triggered')"
TRACEBACK_END = "RuntimeError: CUDA error: device-side assert triggered"


def python(*arguments, typed=""):
    return subprocess.run(
        [sys.executable, "-u", *arguments],
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def ipython(*cells):
    return python(
        "-m", "IPython", "--simple-prompt", "--colors=nocolor", typed="\n".join(cells) + "\n"
    ).stdout


def script(*lines):
    Path("train.py").write_text("\n".join(lines))
    return python("train.py")


def test_a_failed_cell_is_explained_once_beneath_its_traceback():
    shown = ipython(
        "%load_ext cera", "%reload_ext cera", "1 + 1", FAIL, "import sys; print('kept', sys.last_value)"
    )
    traceback, explanation = shown.split("\ncera: ")
    assert TRACEBACK_END in traceback
    assert "cuda.device_assert" in explanation
    assert "kept CUDA error" in explanation


def test_an_interrupt_is_not_explained_nor_anything_after_unloading():
    shown = ipython("%load_ext cera", "raise KeyboardInterrupt", "%unload_ext cera", FAIL)
    assert TRACEBACK_END in shown
    assert "cera:" not in shown


def test_a_script_keeps_its_traceback_its_status_and_its_own_hook():
    plain = script("pass", FAIL)
    explained = script("import cera; cera.install(); cera.install()", FAIL)
    traceback, explanation = explained.stdout.split("\ncera: ")
    assert (traceback, explained.returncode) == (plain.stdout, plain.returncode)
    assert "train.py:2" in explanation
    own = script("import cera, sys", "sys.excepthook = lambda *_: print('own')", "cera.install()", FAIL)
    assert own.stdout.startswith("own\n\ncera: ")


def test_a_thread_is_explained_too():
    done = script(
        "import cera, threading",
        "cera.install()",
        f"def work(): {FAIL}",
        "threading.Thread(target=work).start()",
    )
    assert "cuda.device_assert" in done.stdout.split("\ncera: ")[1]


@pytest.mark.parametrize("program", ["missing", "false"])
def test_a_broken_program_never_hides_the_error(program, monkeypatch):
    monkeypatch.setenv("CERA_BINARY", program)
    for shown in (script("import cera; cera.install()", FAIL).stdout, ipython("%load_ext cera", FAIL)):
        traceback, rest = shown.split("\ncera: no explanation: ")
        assert TRACEBACK_END in traceback
        assert "Traceback" not in rest
