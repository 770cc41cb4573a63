package org.openjdk.jmh.runner;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * A JMH fork for one benchmark, which runs an iteration whenever the runner says that it is its turn (see
 * docs/architecture.md). It lives in JMH's package to reach BenchmarkHandler, which is what JMH's own forks run.
 *
 * <p>Arguments: the benchmark list, and the index of the instance.
 */
public final class Fork {
    private static final IterationParams ITERATION =
            new IterationParams(IterationType.MEASUREMENT, 1, TimeValue.milliseconds(10), 1);
    /** Warm-up ends when the JIT has compiled nothing for this many iterations. */
    private static final int QUIET_ITERATIONS = 12;
    private static final long LONGEST_WARM_UP_NS = 2_500_000_000L;

    private final BenchmarkParams params;
    private final BenchmarkHandler handler;
    private boolean first = true;

    private Fork(Instance instance) {
        params = instance.params(ITERATION);
        handler = new BenchmarkHandler(
                OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
                new OptionsBuilder().build(), params);
    }

    public static void main(String[] args) throws IOException {
        var requests = new BufferedReader(
                new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
        var answers = new PrintStream(new FileOutputStream(FileDescriptor.in), true, StandardCharsets.UTF_8);
        System.setIn(InputStream.nullInputStream());

        int index = Integer.parseInt(args[1]);
        List<Instance> instances = Instance.all(Files.readAllLines(Path.of(args[0])), index + 1);
        Fork fork = new Fork(instances.get(index));
        answers.println("{\"type\":\"ready\"}");
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String answer = fork.answer(request);
            System.out.flush();
            answers.println(answer);
        }
        Runtime.getRuntime().halt(0);
    }

    private String answer(String request) {
        try {
            return request.startsWith("prepare") ? warmUp() : describe(iterate(!request.startsWith("sample")), true);
        } catch (BenchmarkException failure) {
            Throwable cause = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure;
            cause.printStackTrace();
            if (cause instanceof OutOfMemoryError) {
                // That is the job's limit and not this benchmark's error. The runner reads the cause from the output.
                System.err.println(cause);
                Runtime.getRuntime().halt(1);
            }
            String message = cause.toString();
            return "{\"type\":\"error\",\"message\":"
                    + Json.quoted(message.substring(0, Math.min(message.length(), 1000))) + "}";
        }
    }

    /** The first iteration runs the trial's set-up, and the last its tear-down. */
    private IterationResult iterate(boolean last) {
        IterationResult result = handler.runIteration(params, ITERATION, first, last);
        first = false;
        return result;
    }

    private String warmUp() {
        IterationResult result = iterate(false);
        long start = System.nanoTime();
        long compiled = -1;
        int quiet = 0;
        while (quiet < QUIET_ITERATIONS && System.nanoTime() - start < LONGEST_WARM_UP_NS) {
            result = iterate(false);
            long now = compilationTime();
            quiet = now == compiled ? quiet + 1 : 0;
            compiled = now;
        }
        return describe(result, quiet == QUIET_ITERATIONS);
    }

    private static long compilationTime() {
        var compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }

    private static String describe(IterationResult result, boolean settled) {
        Result<?> checksum = result.getSecondaryResults().get("checksum");
        double ns = result.getPrimaryResult().getScore();
        if (!Double.isFinite(ns)) {
            return "{\"type\":\"error\",\"message\":\"Its time is not a number.\"}";
        }
        return "{\"type\":\"sample\",\"ns\":" + ns + ",\"settled\":" + settled
                + ",\"checksum\":" + (checksum == null ? "null" : Json.quoted(digits(checksum.getScore()))) + "}";
    }

    private static String digits(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }
}
