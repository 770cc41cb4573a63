package org.openjdk.jmh.runner;

import hotpath.Json;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.openjdk.jmh.annotations.Mode;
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
 * <p>Arguments: the benchmark list, the index of the instance, and one of "timed", "shots" and "rehearsal".
 */
public final class Fork {
    private static final int ITERATION_MS = 4;
    /** Threads take a while to get going together. */
    private static final int THREADED_ITERATION_MS = 10;
    /** Warm-up ends when the JIT has been quiet for this many iterations and this long. */
    private static final int QUIET_ITERATIONS = 12;
    private static final long QUIET_NS = 120_000_000;
    /** It never quite stops, as the harness's own methods go on growing warm. */
    private static final long TRICKLE_MS = 3;
    /** So long a calm settles even a benchmark whose iterations are too slow to count. */
    private static final long LONG_QUIET_NS = 500_000_000;
    private static final long LONGEST_WARM_UP_NS = 2_500_000_000L;
    private static final int MOST_COUNTERS = 16;

    private final IterationParams iteration;
    private final BenchmarkParams params;
    private final BenchmarkHandler handler;
    private final Meters meters = new Meters();
    private boolean first = true;

    private Fork(Instance instance, boolean shots) {
        TimeValue time = TimeValue.milliseconds(instance.threads() > 1 ? THREADED_ITERATION_MS : ITERATION_MS);
        iteration = new IterationParams(IterationType.MEASUREMENT, 1, time, shots ? instance.batchSize() : 1);
        params = instance.params(shots ? Mode.SingleShotTime : Mode.AverageTime, iteration);
        handler = new BenchmarkHandler(
                OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
                new OptionsBuilder().build(), params);
    }

    public static void main(String[] args) throws IOException {
        var requests = new BufferedReader(
                new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
        var answers = new PrintStream(new FileOutputStream(FileDescriptor.in), true, StandardCharsets.UTF_8);
        System.setIn(InputStream.nullInputStream());

        System.setProperty("jmh.executor", "CUSTOM");
        System.setProperty("jmh.executor.class", Workers.class.getName());

        int index = Integer.parseInt(args[1]);
        List<Instance> instances = Instance.all(Files.readAllLines(Path.of(args[0])), index + 1);
        Fork fork = new Fork(instances.get(index), "shots".equals(args[2]));
        if ("rehearsal".equals(args[2])) {
            List.of("prepare", "sample -1", "once").forEach(fork::answer);
            System.exit(0);
        }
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
            if (request.startsWith("prepare")) {
                return warmUp();
            }
            if (request.startsWith("sample")) {
                return sample(Integer.parseInt(request.substring(request.lastIndexOf(' ') + 1)));
            }
            return describe(iterate(true), ",\"disturbed\":false");
        } catch (BenchmarkException failure) {
            Throwable cause = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure;
            cause.printStackTrace();
            if (cause instanceof OutOfMemoryError) {
                // That is the job's limit and not this benchmark's error. The runner reads the cause from the output.
                System.err.println(cause);
                Runtime.getRuntime().halt(1);
            }
            return "{\"type\":\"error\",\"message\":" + Json.quoted(cause.toString(), 1000) + "}";
        }
    }

    /** The first iteration runs the trial's set-up, and the last its tear-down. */
    private IterationResult iterate(boolean last) {
        IterationResult result = handler.runIteration(params, iteration, first, last);
        first = false;
        return result;
    }

    private String warmUp() {
        IterationResult result = iterate(false);
        long start = System.nanoTime();
        long quietSince = start;
        long compiled = meters.compilingMs();
        boolean settled = false;
        for (int quiet = 1; !settled && System.nanoTime() - start < LONGEST_WARM_UP_NS; quiet++) {
            result = iterate(false);
            if (meters.compilingMs() - compiled > TRICKLE_MS) {
                compiled = meters.compilingMs();
                quietSince = System.nanoTime();
                quiet = 0;
            }
            settled = System.nanoTime() - quietSince >= (quiet >= QUIET_ITERATIONS ? QUIET_NS : LONG_QUIET_NS);
        }
        return describe(result, ",\"disturbed\":false,\"settled\":" + settled);
    }

    private String sample(int asked) {
        int core = asked >= 0 ? asked : Workers.currentCore();
        Workers.nextTurnOn(core);
        long collecting = meters.collectingMs();
        long allocated = meters.allocatedBytes();
        IterationResult result = iterate(false);
        allocated = Math.max(0, meters.allocatedBytes() - allocated);
        long operations = Math.max(1, result.getMetadata().getAllOps()) * iteration.getBatchSize();
        return describe(result, ",\"disturbed\":" + Workers.wereDisturbed() + ",\"core\":" + core
                + ",\"costs\":{\"source\":\"jvm\",\"operations\":" + operations + ",\"counts\":{\"allocatedBytes\":"
                + allocated + ",\"gcNs\":" + (meters.collectingMs() - collecting) * 1_000_000 + "}}");
    }

    /** `more` is further fields, each after a comma. */
    private String describe(IterationResult result, String more) {
        double ns = result.getPrimaryResult().getScore() / iteration.getBatchSize();
        if (!Double.isFinite(ns)) {
            return "{\"type\":\"error\",\"message\":\"Its time is not a number.\"}";
        }
        String checksum = "null";
        StringJoiner counters = new StringJoiner(",");
        int listed = 0;
        for (Result<?> secondary : result.getSecondaryResults().values()) {
            if ("checksum".equals(secondary.getLabel())) {
                checksum = Json.quoted(digits(secondary.getScore()));
            } else if (listed++ < MOST_COUNTERS) {
                String unit = "#".equals(secondary.getScoreUnit()) ? "" : " (" + secondary.getScoreUnit() + ")";
                counters.add("[" + Json.quoted(secondary.getLabel() + unit, 100) + ","
                        + Json.number(secondary.getScore()) + "]");
            }
        }
        return "{\"type\":\"sample\",\"ns\":" + ns + ",\"checksum\":" + checksum + ",\"counters\":[" + counters + "]"
                + more + "}";
    }

    private static String digits(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }
}
