package org.openjdk.jmh.runner;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Utils;

/** One benchmark method with one value for each of its parameters. */
record Instance(BenchmarkListEntry entry, WorkloadParams values) {
    private static final int GROUP_TIMEOUT_MS = 100;

    /** Every instance in the list that JMH's annotation processor wrote, up to a limit. */
    static List<Instance> all(List<String> listLines, int limit) {
        Map<String, BenchmarkListEntry> methods = new TreeMap<>();
        for (String line : listLines) {
            BenchmarkListEntry entry = new BenchmarkListEntry(line);
            // A method is listed once for each of its modes. It is single-shot only if it has no other.
            if (entry.getMode() != Mode.SingleShotTime || !methods.containsKey(entry.getUsername())) {
                methods.put(entry.getUsername(), entry);
            }
        }
        List<Instance> instances = new ArrayList<>();
        for (BenchmarkListEntry entry : methods.values()) {
            List<WorkloadParams> combinations = List.of(new WorkloadParams());
            for (Map.Entry<String, String[]> parameter : entry.getParams().orElse(Map.of()).entrySet()) {
                combinations = extend(combinations, parameter.getKey(), parameter.getValue(), limit);
            }
            for (WorkloadParams values : combinations) {
                instances.add(new Instance(entry, values));
            }
        }
        return instances.subList(0, Math.min(limit, instances.size()));
    }

    private static List<WorkloadParams> extend(List<WorkloadParams> known, String name, String[] values, int limit) {
        List<WorkloadParams> extended = new ArrayList<>();
        for (WorkloadParams combination : known) {
            for (int order = 0; order < values.length && extended.size() < limit; order++) {
                WorkloadParams next = combination.copy();
                next.put(name, values[order], order);
                extended.add(next);
            }
        }
        return extended;
    }

    /** Named as Google Benchmark names its arguments. */
    String arguments() {
        List<String> parts = new ArrayList<>();
        for (String name : values.keys()) {
            parts.add(name + ":" + values.get(name));
        }
        return String.join("/", parts);
    }

    int threads() {
        int asked = entry.getThreads().orElse(1);
        int count = asked == Threads.MAX ? Runtime.getRuntime().availableProcessors() : asked;
        return Utils.roundUp(count, Utils.sum(entry.getThreadGroups()));
    }

    List<String> jvmArguments() {
        Collection<String> none = List.of();
        List<String> arguments = new ArrayList<>(entry.getJvmArgsPrepend().orElse(none));
        arguments.addAll(entry.getJvmArgs().orElse(none));
        arguments.addAll(entry.getJvmArgsAppend().orElse(none));
        return arguments;
    }

    boolean singleShot() {
        return entry.getMode() == Mode.SingleShotTime;
    }

    /** How long the snippet asks an iteration to last. */
    long iterationNs() {
        return entry.getMeasurementTime().orElse(Defaults.MEASUREMENT_TIME).convertTo(TimeUnit.NANOSECONDS);
    }

    int batchSize() {
        return entry.getMeasurementBatchSize().orElse(1);
    }

    /** Times are in nanoseconds, whatever unit the snippet asked for. */
    BenchmarkParams params(Mode mode, IterationParams iteration) {
        // Threads that wait for each other can be left waiting when an iteration ends, until JMH interrupts them.
        TimeValue timeout = entry.getThreadGroups().length > 1
                ? TimeValue.milliseconds(GROUP_TIMEOUT_MS) : TimeValue.minutes(10);
        return new BenchmarkParams(
                entry.getUsername(), entry.cloneWith(mode).generatedTarget(), mode != Mode.SingleShotTime,
                threads(), entry.getThreadGroups(), entry.getThreadGroupLabels().orElse(List.of()),
                1, 0, iteration, iteration,
                mode, values, TimeUnit.NANOSECONDS, entry.getOperationsPerInvocation().orElse(1),
                "java", List.of(), System.getProperty("java.version"), System.getProperty("java.vm.name"),
                System.getProperty("java.vm.version"), "", entry.getTimeout().orElse(timeout));
    }
}
