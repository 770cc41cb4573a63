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
    private final boolean shots;
    private final BenchmarkParams params;
    private final BenchmarkHandler handler;
    private boolean first = true;
    private boolean inIteration;
    private long iterationBeganNs;

    /** With {@code shots}, an iteration is one batch of calls, however long that takes. */
    Trial(Instance instance, boolean shots) {
        this.instance = instance;
        this.shots = shots;
        params = instance.params(shots ? Mode.SingleShotTime : Mode.AverageTime, lasting(instance.iterationNs()));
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
        return shots ? instance.batchSize() : 1;
    }

    /** Runs a turn. It ends the iteration if that has then lasted as long as the snippet asks, or {@code mostNs}. */
    IterationResult turn(long turnNs, long mostNs) {
        long usedNs = inIteration ? loopNs() - iterationBeganNs : 0;
        long leftNs = Math.min(instance.iterationNs(), mostNs) - usedNs;
        return run(Math.max(1, Math.min(turnNs, leftNs)), shots || leftNs <= turnNs, false);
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
        IterationResult result = handler.runIteration(params, lasting(turnNs), first, endsTrial);
        first = false;
        inIteration = !endsIteration;
        return result;
    }

    private IterationParams lasting(long ns) {
        return new IterationParams(IterationType.MEASUREMENT, 1, TimeValue.nanoseconds(ns), batchSize());
    }
}
