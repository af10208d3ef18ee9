# Runs the copy of a Python program that was taken at the start, under the name of the user's file.
#
# The arguments are the folder of the copies and that name. It works on Python 2 and 3, and on PyPy.
import sys

COPIES, PATH = sys.argv[1:3]
THIS_MODULE = sys.modules["__main__"]  # Python 2 empties a module that nothing holds.

# The user's modules go last, so that a stray random.py cannot hide the standard one.
sys.path[:] = [folder for folder in sys.path if folder]
import os

sys.path += [COPIES, os.path.dirname(PATH)]
with open(os.path.join(COPIES, "__main__.py"), "rb") as file:
    SOURCE = file.read()
CODE = compile(SOURCE, PATH, "exec", 0, True)


def show_from_the_program(kind, error, frames):
    error.__traceback__ = frames = frames and frames.tb_next
    sys.__excepthook__(kind, error, frames)


def new_main(arguments, frames_in_use):
    """The globals of the program, which is left as much depth as it would have alone."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__, main.__builtins__ = PATH, __builtins__
    sys.argv, sys.excepthook = [PATH] + arguments, show_from_the_program
    sys.setrecursionlimit(sys.getrecursionlimit() + frames_in_use)
    return main.__dict__
