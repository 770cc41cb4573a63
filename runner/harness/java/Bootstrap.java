import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Run from its source, to compile the rest of the harness into a jar. Arguments: the class path, then the files. */
final class Bootstrap {
    private Bootstrap() {}

    public static void main(String[] args) {
        // Inline concatenation spares every fork the start-up cost of invokedynamic.
        List<String> javac =
                new ArrayList<>(List.of("-proc:none", "-XDstringConcat=inline", "-d", "/tmp/classes", "-cp"));
        javac.addAll(List.of(args));
        run("javac", javac.toArray(String[]::new));
        run("jar", "--create", "--file", "/tmp/out/harness.jar", "-C", "/tmp/classes", ".");
    }

    private static void run(String tool, String... args) {
        int status = ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, args);
        if (status != 0) {
            System.exit(1);
        }
    }
}
