# Each term explains itself where a page first uses it. `also` has its other forms; plurals need none.
- term: A/A test
  lesson: statistics
  means: A comparison of code with a copy of itself. Any difference that it finds is the method's own error.
- term: Baseline
  means: The benchmark that the others are compared with.
- term: Blackhole
  lesson: jmh
  means: JMH's way to make a value count as used, so that the JIT keeps the work that made it.
- term: Branch predictor
  also: [predictor]
  lesson: branch-prediction
  means: The part of a CPU that guesses which way each branch will go, so that work need not wait for the answer.
- term: Branchless
  lesson: predication
  means: Code that works out its result by arithmetic, with no jump that depends on the data.
- term: Bytecode
  lesson: jmh
  means: The JVM's own instructions, which `javac` writes. The CPU never runs them directly.
- term: C2
  lesson: jmh
  means: The JVM's optimising compiler, which it uses on the hottest methods.
- term: Cache
  lesson: memory-hierarchy
  means: A small, quick memory inside the CPU that keeps copies of what was used lately.
- term: Cache line
  lesson: memory-hierarchy
  means: "The unit in which memory is cached: 64 bytes on x86."
- term: Cache miss
  lesson: memory-hierarchy
  means: A read of something that is not in the cache, which has to wait for a slower level.
- term: Calling convention
  lesson: reading-assembly
  means: The agreement on which registers carry arguments and results, and which a function must leave as it found them.
- term: Checksum
  lesson: benchmarking
  means: A number worked out from a benchmark's output, to show that two versions compute the same thing.
- term: Code bloat
  lesson: inlining
  means: Growth of machine code, as from inlining or unrolling, until it no longer fits the instruction cache.
- term: Colocation
  lesson: why-latency
  means: Renting space for your servers in an exchange's own data centre, to shorten the cable.
- term: Conditional move
  lesson: predication
  means: An instruction, `cmov`, that copies a value only if the last comparison says so. It needs no guess.
- term: Confidence interval
  lesson: statistics
  means: A range worked out so that, over many runs, it holds the true value in a stated share of them.
- term: Constant propagation
  lesson: inlining
  means: Carrying a known value into the code that uses it, so that the compiler can simplify that code.
- term: Coordinated omission
  lesson: statistics
  means: The error of a load test that stops sending while the system is stalled, and so leaves out the worst waits.
- term: Core
  means: One of the independent processors on a chip. Each runs one thread at a time, or two with hyper-threading.
- term: CRTP
  lesson: compile-time-dispatch
  means: "The curiously recurring template pattern: a base class that is given its derived class as a template argument."
- term: Cycle
  lesson: cpu-pipeline
  means: One tick of the CPU's clock. At 3 GHz it is a third of a nanosecond.
- term: Dead code
  lesson: benchmarking
  means: Work whose result is never used, which a compiler is free to delete.
- term: Dependency chain
  lesson: cpu-pipeline
  means: A run of instructions in which each needs the result of the one before.
- term: Fall-through
  also: [falls through, fall through]
  lesson: branch-hints
  means: Going on to the next instruction because a jump was not taken.
- term: Fence
  lesson: clocks
  means: An instruction that stops the CPU from overlapping the work before it with the work after it.
- term: FPGA
  lesson: why-latency
  means: A chip whose circuits can be rewired after it is made, so that it does one job in hardware.
- term: Garbage collector
  also: [garbage collection]
  lesson: why-latency
  means: The part of the JVM that finds unused objects and frees them. It can pause the program to do so.
- term: Hazard
  lesson: cpu-pipeline
  means: A reason why the next instruction cannot move on through the pipeline.
- term: Histogram
  lesson: statistics
  means: Counts of how many values fell in each range.
- term: Hoisting
  also: [hoist, hoisted]
  lesson: benchmarking
  means: Moving work out of a loop, or a test ahead of a switch, so that it is done earlier or less often.
- term: Hot path
  lesson: why-latency
  means: The code that runs while somebody is waiting, such as from a price arriving to an order leaving.
- term: Inlining
  also: [inlined]
  lesson: inlining
  means: Replacing a call with a copy of the function's body.
- term: Instruction cache
  lesson: slow-path-removal
  means: The first-level cache for machine code, typically 32 KiB.
- term: Interpreter
  lesson: jmh
  means: The part of the JVM that carries out bytecode one instruction at a time, until the JIT has compiled it.
- term: JIT
  lesson: jmh
  means: The JVM's just-in-time compiler, which turns hot bytecode into machine code while the program runs.
- term: JMH
  lesson: jmh
  means: The Java Microbenchmark Harness, the usual library for timing small pieces of Java.
- term: Jump table
  lesson: switch-statements
  means: An array of code addresses, with which a `switch` reaches any case in one jump.
- term: JVM
  lesson: jmh
  means: "The Java virtual machine: the program that runs Java programs."
- term: Kernel
  means: The core of the operating system. It alone talks to devices, and it decides which thread runs where.
- term: Latency
  lesson: why-latency
  means: How long one thing takes, from its start to its end.
- term: Median
  lesson: statistics
  means: "The middle value: half are below it, and half above."
- term: Megamorphic
  lesson: compile-time-dispatch
  means: "Said of a call that has met too many classes for the JIT to guess among: three or more, none of them dominant."
- term: Misprediction
  also: [mispredicted, mispredict]
  lesson: branch-prediction
  means: A wrong guess at a branch. The work begun since is thrown away, which costs some 15 to 20 cycles.
- term: Optimiser
  lesson: compiler-flags
  means: The part of a compiler that rewrites a program to be quicker, without changing what it can be seen to do.
- term: Out-of-order execution
  also: [out of order]
  lesson: cpu-pipeline
  means: Running each instruction when its inputs are ready, even if earlier ones are still waiting.
- term: Percentile
  lesson: statistics
  means: The value that a given share of all values stay within. p99 is exceeded once in a hundred times.
- term: Pipeline
  lesson: cpu-pipeline
  means: The stages that an instruction passes through in a CPU, with other instructions in the other stages.
- term: Prefetcher
  lesson: memory-hierarchy
  means: The part of a CPU that spots a regular walk through memory, and fetches ahead of it.
- term: Register
  lesson: reading-assembly
  means: One of the few variables inside the CPU itself, on which its instructions work.
- term: Short-circuiting
  also: [short-circuit]
  lesson: short-circuiting
  means: Skipping the right side of `&&` or `||` when the left has already settled the answer.
- term: Slow path
  lesson: slow-path-removal
  means: Code for the rare cases, such as errors.
- term: Speculation
  lesson: branch-prediction
  means: Running instructions on a guess, and keeping their results only if it was right.
- term: Stack
  lesson: reading-assembly
  means: The memory in which each running function keeps its return address, and whatever does not fit in registers.
- term: System call
  means: A request from a program to the kernel. It costs far more than an ordinary call.
- term: Tail latency
  lesson: why-latency
  means: The latency of the slowest few operations.
- term: Thrashing
  lesson: memory-hierarchy
  means: When data or code is evicted from a cache just before it is needed again, over and over.
- term: Throughput
  lesson: why-latency
  means: How many things get done in a given time.
- term: Time-stamp counter
  also: [TSC]
  lesson: clocks
  means: A counter in the CPU that goes up at a steady rate, and is read by the instruction `rdtsc`.
- term: TLB
  lesson: memory-hierarchy
  means: "The translation lookaside buffer: a cache of where the pages of a program's memory really are."
- term: Undefined behaviour
  lesson: signed-and-unsigned
  means: Something that a C++ program must never do. The compiler optimises on the assumption that it does not.
- term: Unrolling
  also: [unrolled, unroll]
  lesson: loop-unrolling
  means: Writing a loop's body out several times, so that the loop goes round less often.
- term: Vectorising
  also: [vectorised, vectorise]
  lesson: compiler-flags
  means: Rewriting a loop to use instructions that work on several values at once. They are also called SIMD.
- term: Vtable
  lesson: compile-time-dispatch
  means: A class's table of the addresses of its virtual functions. Each object points to its class's.
- term: Warm-up
  lesson: jmh
  means: Running code for a while before timing it, so that the JIT and the caches have settled.
- term: Gateway
  means: The program through which a firm's orders go to an exchange. It checks them, and speaks the exchange's protocol.
- term: Feed handler
  means: The program that receives an exchange's stream of prices and trades, and decodes it.
