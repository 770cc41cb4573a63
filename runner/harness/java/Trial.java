package org.openjdk.jmh.runner;

import hotpath.Turn;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One benchmark from its set-up to its tear-down, run a turn at a time. A turn ends between two operations, and the
 * state carries on, so the turns add up to one unbroken loop. It lives in JMH's package to reach BenchmarkHandler,
 * which is what JMH's own forks run.
 */
final class Trial {
    private final Instance instance;
    private final boolean singleShot;
    private final BenchmarkParams params;
    private final BenchmarkHandler handler;
    private boolean isFirstTurn = true;
    private boolean inIteration;
    private long iterationBeganNs;

    /** With {@code singleShot}, an iteration is one batch of calls, however long that takes. */
    Trial(Instance instance, boolean singleShot) {
        this.instance = instance;
        this.singleShot = singleShot;
        Mode mode = singleShot ? Mode.SingleShotTime : Mode.AverageTime;
        params = instance.params(mode, iterationOfLength(instance.iterationNs()));
        handler = new BenchmarkHandler(
                OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
                new OptionsBuilder().build(), params);
    }

    /** How long the timed loop has run since the trial began. */
    long loopNs() {
        return Turn.LOOP_NS.get() / instance.threads();
    }

    boolean inIteration() {
        return inIteration;
    }

    int batchSize() {
        return singleShot ? instance.batchSize() : 1;
    }

    /** Runs a turn. The iteration ends once it has lasted as long as the snippet asks, or {@code maxIterationNs}. */
    IterationResult turn(long turnNs, long maxIterationNs) {
        long usedNs = inIteration ? loopNs() - iterationBeganNs : 0;
        long leftNs = Math.min(instance.iterationNs(), maxIterationNs) - usedNs;
        long lengthNs = Math.max(1, Math.min(turnNs, leftNs));
        boolean endsIteration = singleShot || leftNs <= turnNs;
        return run(lengthNs, endsIteration, false);
    }

    /** Runs a short turn that ends the iteration and the trial, for the sake of their tear-downs. */
    IterationResult finish() {
        return run(TimeUnit.MILLISECONDS.toNanos(1), true, true);
    }

    private IterationResult run(long turnNs, boolean endsIteration, boolean endsTrial) {
        if (!inIteration) {
            iterationBeganNs = loopNs();
        }
        Turn.startsIteration = !inIteration;
        Turn.endsIteration = endsIteration;
        IterationResult result = handler.runIteration(params, iterationOfLength(turnNs), isFirstTurn, endsTrial);
        isFirstTurn = false;
        inIteration = !endsIteration;
        return result;
    }

    private IterationParams iterationOfLength(long ns) {
        return new IterationParams(IterationType.MEASUREMENT, 1, TimeValue.nanoseconds(ns), batchSize());
    }
}
