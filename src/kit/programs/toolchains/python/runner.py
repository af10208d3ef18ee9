# Runs a Python program many times for the cost of one start: a fork server. It follows start.py.
#
# It imports the program's modules once, and then forks for each request, so nothing that a run does
# is left for the next.
import atexit, gc

STDIN = sys.argv[3]
MOST_OUTPUT, MOST_KILOBYTES = map(int, sys.argv[4:6])
UNSURE = -1


def import_ahead():
    """The program's own modules are left to each run, as they may read or print."""
    own_folders = sys.path[-2:]
    del sys.path[-2:]
    for line in SOURCE.decode("latin-1").replace(";", "\n").splitlines():
        words = line.replace(",", " , ").split()
        if line.startswith("import "):
            names = [name for before, name in zip(words, words[1:]) if before in ("import", ",")]
        else:
            names = words[1:2] if line.startswith("from ") else []
        for name in names:
            try:
                __import__(name)
            except Exception:
                pass
    sys.path += own_folders


def flush():
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(arguments):
    """Does what the interpreter does from the start of the program to its end. Gives the status."""
    main = new_main(arguments, 5)
    for name in ("random", "numpy.random"):
        getattr(sys.modules.get(name), "seed", int)()
    status = 0
    try:
        exec(CODE, main)
    except SystemExit as ending:
        status = ending.code or 0
        if not isinstance(ending.code, (int, type(None))):
            sys.stderr.write("%s\n" % (ending.code,))
            status = 1
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # The program's own files are flushed as they go.
    main.clear()
    gc.collect(1)
    flush()
    return status & 255


def taken_from_stderr():
    """All that is in the file which stands for stderr. That is then empty again."""
    length = os.lseek(2, 0, os.SEEK_END)
    if length == 0:
        return b""
    os.lseek(2, 0, os.SEEK_SET)
    said = os.read(2, min(length, MOST_OUTPUT + 1))
    os.ftruncate(2, 0), os.lseek(2, 0, os.SEEK_SET)
    return said


def serve(requests, replies):
    def reply(status, seconds, output, said):
        header = "wizards %d %d %d %d\n" % (status, 1e6 * seconds, len(output), len(said))
        replies.write(header.encode() + output + said)
        replies.flush()

    reply(0, 0, b"", taken_from_stderr())
    for request in iter(requests.readline, b""):
        ours, theirs = os.pipe()
        child = os.fork()
        if child == 0:
            status = 1
            try:
                stdin = os.open(STDIN, os.O_RDONLY)
                os.dup2(stdin, 0), os.dup2(theirs, 1)
                for descriptor in (stdin, ours, theirs, requests.fileno(), replies.fileno()):
                    os.close(descriptor)
                words = request[:-1].split(b"\0")[1:]
                status = run([word if str is bytes else word.decode() for word in words])
            finally:
                os._exit(status)
        os.close(theirs)
        output = more = os.read(ours, 1 << 16)
        while more:
            if len(output) > MOST_OUTPUT:
                return
            more = os.read(ours, 1 << 16)
            output += more
        os.close(ours)
        _, status, usage = os.wait4(child, 0)
        said = taken_from_stderr()
        kilobytes = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        is_sure = os.WIFEXITED(status) and kilobytes <= MOST_KILOBYTES and len(said) <= MOST_OUTPUT
        status = os.WEXITSTATUS(status) if is_sure else UNSURE
        reply(status, usage.ru_utime + usage.ru_stime, output, said)


def start():
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0), os.dup2(nowhere, 1), os.close(nowhere)
    name = "%s.%d" % (STDIN, os.getpid())
    stderr = os.open(name, os.O_RDWR | os.O_CREAT)
    os.dup2(stderr, 2), os.close(stderr), os.remove(name)
    import_ahead()
    # A collection in a child would otherwise touch, and so copy, every page.
    getattr(gc, "freeze", int)()
    serve(requests, replies)


start()
