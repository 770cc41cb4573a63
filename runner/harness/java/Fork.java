package org.openjdk.jmh.runner;

import hotpath.Json;
import hotpath.Kernel;
import hotpath.Tail;
import hotpath.Turn;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.results.IterationResult;

/**
 * A JMH fork for one benchmark, which serves the runner's requests (see docs/architecture.md).
 *
 * <p>Arguments: the benchmark list, the index of the instance, and one of "timed", "shots" and "rehearsal".
 */
public final class Fork {
    /** Short turns call the timed loop's method often, which has the JIT compile it as a whole. */
    private static final long WARM_UP_TURN_NS = 4_000_000;
    private static final long WARM_UP_ITERATION_NS = 40_000_000;
    /** Warm-up ends when the JIT has been quiet for this many turns and this long. */
    private static final int QUIET_TURNS = 12;
    private static final long QUIET_NS = 120_000_000;
    /** It never quite stops, as the harness's own methods go on growing warm. */
    private static final long TRICKLE_MS = 3;
    /** So long a calm settles even a benchmark whose turns are too slow to count. */
    private static final long LONG_QUIET_NS = 500_000_000;
    private static final long LONGEST_WARM_UP_NS = 2_500_000_000L;
    private static final double NEARLY = 0.9;
    private static final double NOTICEABLE_WAIT = 0.2;

    private static final BufferedReader REQUESTS =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
    private static final PrintStream ANSWERS =
            new PrintStream(new FileOutputStream(FileDescriptor.in), true, StandardCharsets.UTF_8);

    private final Trial trial;
    private final Meters meters = new Meters();
    private final boolean rehearsing;
    /** The JVM's own threads, and those that JMH will start. */
    private final int usualThreads;

    private Fork(Instance instance, String mode) {
        trial = new Trial(instance, "shots".equals(mode));
        rehearsing = "rehearsal".equals(mode);
        usualThreads = meters.liveThreads() + instance.threads();
    }

    public static void main(String[] args) throws IOException {
        System.setIn(InputStream.nullInputStream());
        System.setProperty("jmh.executor", "CUSTOM");
        System.setProperty("jmh.executor.class", Workers.class.getName());

        int index = Integer.parseInt(args[1]);
        List<Instance> instances = Instance.all(Files.readAllLines(Path.of(args[0])), index + 1);
        Fork fork = new Fork(instances.get(index), args[2]);
        if (fork.rehearsing) {
            fork.carryOut(new String[] {"loop", "0", "8000000", "4000000"});
            System.exit(0);
        }
        exchange(fork.carryOut(exchange("{\"type\":\"ready\"}")));
        Runtime.getRuntime().halt(0);
    }

    /** Sends a line, and stops the whole JVM until the runner has another request. Returns that request's words. */
    private static String[] exchange(String line) throws IOException {
        System.out.flush();
        ANSWERS.println(line);
        Kernel.stopProcess();
        String request = REQUESTS.readLine();
        if (request == null) {
            Runtime.getRuntime().halt(0);
        }
        return request.split(" ");
    }

    private String carryOut(String[] request) throws IOException {
        try {
            return "once".equals(request[0]) ? once() : loop(Long.parseLong(request[2]), Long.parseLong(request[3]));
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

    private String once() {
        LoopTotals totals = new LoopTotals(trial.batchSize());
        totals.add(trial.finish(), true);
        return totals.describe("");
    }

    /** Returns whether the JIT settled. It ends with an iteration, so that the timed loop starts with a new one. */
    private boolean warmUp() {
        trial.turn(WARM_UP_TURN_NS, WARM_UP_ITERATION_NS);
        long start = System.nanoTime();
        long quietSince = start;
        long compiled = meters.compilingMs();
        boolean settled = false;
        for (int quiet = 1; !settled && System.nanoTime() - start < LONGEST_WARM_UP_NS; quiet++) {
            trial.turn(WARM_UP_TURN_NS, WARM_UP_ITERATION_NS);
            if (meters.compilingMs() - compiled > TRICKLE_MS) {
                compiled = meters.compilingMs();
                quietSince = System.nanoTime();
                quiet = 0;
            }
            settled = System.nanoTime() - quietSince >= (quiet >= QUIET_TURNS ? QUIET_NS : LONG_QUIET_NS);
        }
        if (trial.inIteration()) {
            trial.turn(WARM_UP_TURN_NS, 0);
        }
        return settled;
    }

    /** Warms up, and then runs whole iterations, in turns, until about {@code lengthNs} has been used. */
    private String loop(long lengthNs, long askedTurnNs) throws IOException {
        boolean settled = warmUp();
        // Threads of the snippet's own would work between turns, and their timers would run while the JVM is stopped.
        boolean unbroken = meters.liveThreads() > usualThreads;
        long turnNs = unbroken ? lengthNs : askedTurnNs;
        Tail.clear();
        LoopTotals totals = new LoopTotals(trial.batchSize());
        long loopNsBefore = trial.loopNs();
        long allLoopNsBefore = Turn.LOOP_NS.get();
        long waitedNsBefore = Turn.WAITED_NS.get();
        long collectingMs = meters.collectingMs();
        long allocatedBytes = meters.allocatedBytes();

        long usedNs = 0;
        while (!isOver(usedNs, lengthNs)) {
            int core = waitForTurn(usedNs);
            Kernel.moveToCore(core, 0, false);
            if (!unbroken) {
                Caches.refill();
            }
            // Single shots are often far shorter than a turn, so a turn may have several.
            long enoughNs = usedNs + turnNs / 2;
            while (usedNs < enoughNs && !isOver(usedNs, lengthNs)) {
                long began = System.nanoTime();
                Workers.nextTurnOn(core);
                IterationResult turn = trial.turn(turnNs, lengthNs);
                totals.add(turn, !trial.inIteration());
                usedNs += System.nanoTime() - began;
            }
        }

        long loopNs = trial.loopNs() - loopNsBefore;
        double waitedShare = (double) (Turn.WAITED_NS.get() - waitedNsBefore) / (Turn.LOOP_NS.get() - allLoopNsBefore);
        String answer = totals.describe(",\"lengthNs\":" + loopNs + ",\"settled\":" + settled
                + ",\"disturbed\":" + (waitedShare > NOTICEABLE_WAIT)
                + ",\"costs\":{\"source\":\"jvm\",\"operations\":" + totals.allOperations()
                + ",\"counts\":{\"allocatedBytes\":" + Math.max(0, meters.allocatedBytes() - allocatedBytes)
                + ",\"gcNs\":" + (meters.collectingMs() - collectingMs) * 1_000_000 + "}}"
                + (Tail.isUsed() ? ",\"tail\":" + Tail.json() : ""));
        trial.finish();
        return answer;
    }

    /** A loop ends only with an iteration. One that falls just short of the length is not followed by another. */
    private boolean isOver(long usedNs, long lengthNs) {
        return usedNs >= NEARLY * lengthNs && !trial.inIteration();
    }

    /** Returns the core to take it on. */
    private int waitForTurn(long usedNs) throws IOException {
        if (rehearsing) {
            return Kernel.currentCore();
        }
        return Integer.parseInt(
                exchange("{\"type\":\"turn\",\"usedNs\":" + usedNs + ",\"core\":" + Workers.lastCore() + "}")[1]);
    }
}
