package org.openjdk.jmh.runner;

import hotpath.Json;
import hotpath.ThreadTotals;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/** Adds up the turns of a loop. */
final class LoopTotals {
    private static final int MAX_COUNTERS = 16;
    private static final int MAX_NAME_LENGTH = 100;

    private final int batchSize;
    private int operationsPerCall;
    private double operations;
    private double allOperations;
    private double iterationOperations;
    private String checksum = "null";
    private final Map<String, Double> counters = new LinkedHashMap<>();

    LoopTotals(int batchSize) {
        this.batchSize = batchSize;
        ThreadTotals.clear();
    }

    void add(IterationResult turn, boolean endedIteration) {
        double turnOperations = (double) turn.getMetadata().getMeasuredOps() * batchSize;
        operationsPerCall = turn.getBenchmarkParams().getOpsPerInvocation() * batchSize;
        operations += turnOperations;
        iterationOperations += turnOperations;
        allOperations += (double) turn.getMetadata().getAllOps() * batchSize;
        if (endedIteration) {
            readCounters(turn);
            iterationOperations = 0;
        }
    }

    /** The average over the threads that are included, as JMH takes it. */
    private double nsOf(Predicate<ThreadTotals> isIncluded) {
        double nsPerCall = ThreadTotals.all().stream()
                .filter(isIncluded)
                .mapToDouble(ThreadTotals::nsPerCall)
                .average()
                .orElse(Double.NaN);
        return nsPerCall / operationsPerCall;
    }

    /**
     * JMH's counters run for a whole iteration. Where it gives the time for each count, it has divided only the last
     * turn's time, so that is scaled up to the iteration's.
     */
    private void readCounters(IterationResult turn) {
        double turnNs = turn.getPrimaryResult().getScore() * turn.getMetadata().getMeasuredOps();
        double scale = nsOf(thread -> true) * iterationOperations / turnNs;
        List<String> methods = List.copyOf(turn.getBenchmarkParams().getThreadGroupLabels());
        for (Result<?> secondary : turn.getSecondaryResults().values()) {
            String label = secondary.getLabel();
            String withUnit = label + " (" + secondary.getScoreUnit() + ")";
            if ("checksum".equals(label)) {
                checksum = Json.quoted(digits(secondary.getScore()));
            } else if (methods.contains(label)) {
                counters.put(withUnit, nsOf(thread -> thread.methodInGroup() == methods.indexOf(label)));
            } else if ("#".equals(secondary.getScoreUnit())) {
                counters.put(label, secondary.getScore());
            } else {
                counters.put(withUnit, secondary.getScore() * scale);
            }
        }
    }

    /** With those that JMH runs untimed, while it waits for other threads. */
    double allOperations() {
        return Math.max(1, allOperations);
    }

    /** {@code moreFields} is further fields, each after a comma. */
    String describe(String moreFields) {
        double ns = nsOf(thread -> true);
        if (!Double.isFinite(ns)) {
            return "{\"type\":\"error\",\"message\":\"Its time is not a number.\"}";
        }
        StringJoiner listed = new StringJoiner(",", "[", "]");
        for (Map.Entry<String, Double> counter : counters.entrySet().stream().limit(MAX_COUNTERS).toList()) {
            String name = Json.quoted(counter.getKey(), MAX_NAME_LENGTH);
            listed.add("[" + name + "," + Json.number(counter.getValue()) + "]");
        }
        return "{\"type\":\"loop\",\"ns\":" + ns + ",\"operations\":" + operations + ",\"checksum\":" + checksum
                + ",\"counters\":" + listed + moreFields + "}";
    }

    private static String digits(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }
}
