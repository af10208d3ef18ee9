import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.jar.JarFile;

/**
 * Runs a Java or Kotlin program many times in one JVM. Each run gets a class loader of its own, and
 * so its own static fields. Whenever a run cannot be trusted, the JVM ends, and so says nothing.
 */
public class Runner {
    static final int UNSURE = -1, UNSUITED = -2;
    /** A class that names one of these goes round the streams that a run is given, or outlives it. */
    static final String[] UNSUITABLE = {
        "java/io/FileDescriptor", "addShutdownHook", "inheritedChannel", "java/io/Console",
        "java/lang/ProcessBuilder", "/dev/std", "/dev/fd", "/proc/self", "sun/misc/Unsafe",
        "java/lang/IO",
    };

    static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    static final ThreadGroup THREADS = new ThreadGroup("main");
    static final Map<String, byte[]> CLASSES = new HashMap<>();
    static URLClassLoader files;
    static int mostOutput;
    static volatile int status;

    /** The arguments are the stdin file, the most output, the class path, and any main class. */
    public static void main(String[] arguments) throws Exception {
        mostOutput = Integer.parseInt(arguments[1]);
        String[] path = arguments[2].split(File.pathSeparator);
        URL[] places = new URL[path.length];
        for (int at = 0; at < path.length; at++) {
            places[at] = new File(path[at]).toURI().toURL();
        }
        files = new URLClassLoader(places, null);
        String main = arguments.length > 3 ? arguments[3]
            : new JarFile(path[0]).getManifest().getMainAttributes().getValue("Main-Class");
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        reply(0, new Sink(), new Sink());
        for (String request; (request = requests.readLine()) != null; ) {
            Locale.setDefault(locale);
            System.setProperties((Properties) properties.clone());
            Thread.setDefaultUncaughtExceptionHandler(null);
            String[] words = request.split("\0", -1);
            run(main, Arrays.copyOfRange(words, 1, words.length), Files.readAllBytes(Paths.get(arguments[0])));
        }
    }

    static void run(String main, String[] arguments, byte[] input) throws Exception {
        Sink output = new Sink(), said = new Sink();
        BufferedOutputStream buffer = new BufferedOutputStream(output);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        System.setOut(new PrintStream(buffer, true, "UTF-8"));
        System.setErr(new PrintStream(said, true, "UTF-8"));
        ClassLoader loader = new Loader();
        Thread thread = new Thread(THREADS, () -> status = call(loader, main, arguments), "main");
        thread.setContextClassLoader(loader);
        status = UNSURE;
        thread.start();
        for (Thread[] alive = new Thread[1]; THREADS.enumerate(alive) > 0; alive[0].join()) {
            if (alive[0].isDaemon()) {
                Runtime.getRuntime().halt(1);
            }
        }
        // Whether a JVM writes the last bytes of System.out at its end depends on its version.
        int written = output.size();
        buffer.flush();
        reply(output.size() == written ? status : UNSURE, output, said);
    }

    /** Gives the status with which the JVM would end. */
    static int call(ClassLoader loader, String main, String[] arguments) {
        try {
            java.lang.reflect.Method method = Class.forName(main, true, loader).getMethod("main", String[].class);
            method.setAccessible(true);
            method.invoke(null, (Object) arguments);
            return 0;
        } catch (InvocationTargetException thrown) {
            THREADS.uncaughtException(Thread.currentThread(), thrown.getCause());
            return thrown.getCause() instanceof VirtualMachineError ? UNSURE : 1;
        } catch (ReflectiveOperationException | RuntimeException unusable) {
            return UNSUITED;
        }
    }

    static synchronized void reply(int status, Sink output, Sink said) throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        message.write(("wizards " + status + " - " + output.size() + " " + said.size() + "\n").getBytes("UTF-8"));
        output.writeTo(message);
        said.writeTo(message);
        message.writeTo(REPLIES);
    }

    static synchronized byte[] bytesOf(String name) throws IOException {
        if (!CLASSES.containsKey(name)) {
            URL file = files.findResource(name.replace('.', '/') + ".class");
            if (file == null) {
                throw new FileNotFoundException(name);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (InputStream source = new BufferedInputStream(file.openStream())) {
                for (int next; (next = source.read()) >= 0; ) {
                    bytes.write(next);
                }
            }
            String text = new String(bytes.toByteArray(), StandardCharsets.ISO_8859_1);
            // On Windows, a file that a run leaves open could not be removed before the next.
            boolean mayHoldAFile = File.separatorChar == '\\' && text.contains("java/io/File");
            if (mayHoldAFile || Arrays.stream(UNSUITABLE).anyMatch(text::contains)) {
                reply(UNSUITED, new Sink(), new Sink());
                Runtime.getRuntime().halt(1);
            }
            CLASSES.put(name, bytes.toByteArray());
        }
        return CLASSES.get(name);
    }

    static class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            // To ask the parent first would cost an exception for each class of the program.
            synchronized (Runner.class) {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) {
                    return loaded;
                }
                return CLASSES.containsKey(name) ? findClass(name) : super.loadClass(name, resolves);
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = bytesOf(name);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    /** Collects a stream, up to a flood. */
    static class Sink extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, length);
            if (size() > mostOutput) {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
