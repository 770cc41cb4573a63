package org.openjdk.jmh.runner;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.openjdk.jmh.generators.annotations.APGeneratorDestinaton;
import org.openjdk.jmh.generators.annotations.APGeneratorSource;
import org.openjdk.jmh.generators.core.BenchmarkGenerator;
import org.openjdk.jmh.generators.core.GeneratorDestination;
import org.openjdk.jmh.generators.core.GeneratorSource;

/**
 * Runs JMH's code generator, and edits the code around the timed loop so that one iteration can be spread over many
 * turns. The timed loop itself, which JMH calls the stub, is edited only in a build for the tail. JMH's version is
 * pinned, and these patterns follow what it writes.
 */
@SupportedAnnotationTypes("org.openjdk.jmh.annotations.*")
final class Generator extends AbstractProcessor {
    /** The calls of the snippet's set-ups for an iteration. */
    private static final Pattern ITERATION_SET_UP = Pattern.compile(
            "(?s)(?<=control\\.preSetup\\(\\);).*?(?=control\\.announceWarmupReady|notifyControl\\.startMeasurement)");
    /** The calls of its tear-downs for an iteration. */
    private static final Pattern ITERATION_TEAR_DOWN =
            Pattern.compile("(?s)(?<=control\\.preTearDown\\(\\);).*?(?=if \\(control\\.isLastIteration\\(\\)\\))");
    /** The line that calls the timed loop. */
    private static final Pattern STUB_CALL = Pattern.compile("(?m)^ +\\S+_(avgt|ss)_jmhStub\\(control, .*;$");
    /** The timed loop's method. The groups are its first line, the benchmark's name, and its body. */
    private static final Pattern STUB =
            Pattern.compile("(?m)(^ {4}public static .*void (\\S+)_(?:avgt|ss)_jmhStub\\(.*\\{$)((?s:.*?)^ {4}\\})");

    private final BenchmarkGenerator generator = new BenchmarkGenerator();
    private final boolean forTail;

    Generator(boolean forTail) {
        this.forTail = forTail;
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        GeneratorSource source = new APGeneratorSource(round, processingEnv);
        GeneratorDestination destination = new APGeneratorDestinaton(round, processingEnv) {
            @Override
            public Writer newClass(String name, String originName) throws IOException {
                return editingWriter(super.newClass(name, originName));
            }
        };
        if (round.processingOver()) {
            generator.complete(source, destination);
        } else {
            generator.generate(source, destination);
        }
        return true;
    }

    private Writer editingWriter(Writer file) {
        return new StringWriter() {
            @Override
            public void close() throws IOException {
                String code = withTurns(toString());
                if (forTail) {
                    code = STUB.matcher(code).replaceAll(Generator::withEachCallTimed);
                }
                try (file) {
                    file.write(code);
                }
            }
        };
    }

    private static String withTurns(String generated) {
        String code = ITERATION_SET_UP.matcher(generated).replaceAll("if (hotpath.Turn.startsIteration) {$0}");
        code = ITERATION_TEAR_DOWN.matcher(code).replaceAll("if (hotpath.Turn.endsIteration) {$0}");
        return STUB_CALL.matcher(code)
                .replaceAll("hotpath.Turn turn = new hotpath.Turn();$0 turn.end(threadParams, res);");
    }

    private static String withEachCallTimed(MatchResult stub) {
        String firstLine = stub.group(1);
        String method = stub.group(2);
        String body = stub.group(3);
        // A line that calls the benchmark's method, with or without handing its result to the blackhole.
        String call = "(?m)^ +(blackhole\\.consume\\()?l_\\S+?\\." + Pattern.quote(method) + "\\(.*;$";
        String timed =
                body.replaceAll(call, "long began = System.nanoTime();$0 tail.record(System.nanoTime() - began);");
        return Matcher.quoteReplacement(firstLine + "hotpath.Tail tail = hotpath.Tail.beginTurn();" + timed);
    }
}
