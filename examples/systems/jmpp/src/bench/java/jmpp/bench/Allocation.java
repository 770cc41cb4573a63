package jmpp.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import jmpp.CaptureWriter;
import jmpp.Processor;
import jmpp.ProcessorException;
import jmpp.Redirect;
import jmpp.Transport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The redirect graph, from reader to writer, left running. The GC profiler counts what all threads allocate. */
@State(Scope.Benchmark)
public class Allocation {
    private static final int PACKETS = 100_000;

    @Param({"Queue", "Disruptor"})
    public String transport;
    private final CaptureWriter writer = new CaptureWriter(Path.of("/dev/null"));
    private Processor processor;

    @Setup
    public void start() throws ProcessorException {
        processor = Redirect.graph(Replay.reader(1L << 50), writer)
                .build("Queue".equals(transport) ? Transport.queue(1024) : Transport.disruptor(1024));
        processor.initialise();
        processor.start();
    }

    @Benchmark
    @OperationsPerInvocation(PACKETS)
    public void steadyState() {
        for (long until = writer.count() + PACKETS; writer.count() < until;) {
            LockSupport.parkNanos(100_000);
        }
    }

    @TearDown
    public void stop() throws InterruptedException, ProcessorException {
        processor.shutdown();
    }

    static Map<String, Double> bytesPerPacket() throws RunnerException {
        System.setProperty("jmh.ignoreLock", "true");
        var options = new OptionsBuilder().include(Allocation.class.getName()).addProfiler(GCProfiler.class).forks(1)
                .warmupIterations(1).warmupTime(TimeValue.milliseconds(600))
                .measurementIterations(1).measurementTime(TimeValue.milliseconds(600))
                .shouldFailOnError(true).verbosity(VerboseMode.SILENT).build();
        Map<String, Double> bytes = new LinkedHashMap<>();
        for (RunResult run : new Runner(options).run()) {
            bytes.put(run.getParams().getParam("transport"),
                    run.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
        }
        return bytes;
    }
}
