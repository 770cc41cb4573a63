# Each term explains itself where a page first uses it. `also` has its other forms; plurals need none.
- term: A/A test
  lesson: statistics
  means: A comparison of code with a copy of itself. Any difference that it finds is the method's own error.
- term: Allocator
  lesson: allocation
  means: The library code behind `new` and `malloc`, which hands out memory and takes it back.
- term: Amdahl's law
  lesson: profiling
  means: Speeding up one part of a program can save no more than the share of the time that the part took.
- term: Back-pressure
  lesson: ring-buffers
  means: Making a producer wait when its consumer has fallen behind, instead of dropping or piling up its work.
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
- term: Cache coherence
  also: [coherence]
  lesson: false-sharing
  means: "The rule that keeps cores' caches in agreement: a line may have many readers or one writer."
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
- term: Compare-and-swap
  also: [CAS]
  lesson: locks-and-atomics
  means: An atomic operation that stores a value only if the old one is still there, and says whether it did.
- term: Conditional move
  lesson: predication
  means: An instruction, `cmov`, that copies a value only if the last comparison says so. It needs no guess.
- term: Confidence interval
  lesson: statistics
  means: A range worked out so that, over many runs, it holds the true value in a stated share of them.
- term: Constant propagation
  lesson: inlining
  means: Carrying a known value into the code that uses it, so that the compiler can simplify that code.
- term: Contention
  also: [contended]
  lesson: locks-and-atomics
  means: When several threads want the same lock or cache line at once, and have to take turns.
- term: Context switch
  lesson: waiting
  means: The kernel's taking a core from one thread and giving it to another.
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
- term: Data race
  lesson: locks-and-atomics
  means: Two threads using the same variable, not an atomic one, with nothing to order them, when at least one of them writes.
- term: Dead code
  lesson: benchmarking
  means: Work whose result is never used, which a compiler is free to delete.
- term: Dependency chain
  lesson: cpu-pipeline
  means: A run of instructions in which each needs the result of the one before.
- term: Escape analysis
  lesson: allocation
  means: The JIT's proof that an object never leaves its method, so that it need not be allocated.
- term: Fall-through
  also: [falls through, fall through]
  lesson: branch-hints
  means: Going on to the next instruction because a jump was not taken.
- term: False sharing
  lesson: false-sharing
  means: When threads slow each other down because their separate variables lie in one cache line.
- term: Feed handler
  means: The program that receives an exchange's stream of prices and trades, and decodes it.
- term: Fence
  lesson: clocks
  means: An instruction that stops the CPU from overlapping the work before it with the work after it.
- term: FPGA
  lesson: why-latency
  means: A chip whose circuits can be rewired after it is made, so that it does one job in hardware.
- term: Futex
  lesson: waiting
  means: Linux's means of sleeping on a word in memory until another thread wakes you. Locks that block are built on it.
- term: Garbage collector
  also: [garbage collection]
  lesson: why-latency
  means: The part of the JVM that finds unused objects and frees them. It can pause the program to do so.
- term: Gateway
  means: The program through which a firm's orders go to an exchange. It checks them, and speaks the exchange's protocol.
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
- term: Hot spot
  lesson: profiling
  means: A small part of a program that takes a large share of its time.
- term: Huge page
  means: A page of 2 MiB or more, so that the TLB covers more memory.
- term: Hyper-thread
  also: [hyper-threading]
  lesson: pinning-and-jitter
  means: One of two threads that a core runs at once. They look like two CPUs, but share its caches and its units.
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
- term: Interrupt
  means: A signal that makes a core drop what it is doing, and run the kernel.
- term: Intrinsic
  lesson: simd
  means: A function that stands for one instruction of the CPU.
- term: JIT
  lesson: jmh
  means: The JVM's just-in-time compiler, which turns hot bytecode into machine code while the program runs.
- term: Jitter
  lesson: pinning-and-jitter
  means: How much a latency varies from one time to the next.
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
- term: Kernel bypass
  lesson: kernel-bypass
  means: Letting a program talk to the network card directly, with no system call for a packet.
- term: Latency
  lesson: why-latency
  means: How long one thing takes, from its start to its end.
- term: Loopback
  means: A network interface with no wire, through which a machine sends packets to itself.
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
- term: Mitigation
  lesson: system-calls
  means: A defence against a CPU fault such as Spectre or Meltdown. Most cost time.
- term: Mutex
  also: [mutexes]
  lesson: locks-and-atomics
  means: A lock that one thread holds at a time, while any others that want it wait.
- term: NIC
  lesson: kernel-bypass
  means: "A network interface card: the hardware that sends and receives packets."
- term: NUMA
  lesson: pinning-and-jitter
  means: "Non-uniform memory access: each group of cores has memory of its own, and reaches the others' more slowly."
- term: Optimiser
  lesson: compiler-flags
  means: The part of a compiler that rewrites a program to be quicker, without changing what it can be seen to do.
- term: Out-of-order execution
  also: [out of order]
  lesson: cpu-pipeline
  means: Running each instruction when its inputs are ready, even if earlier ones are still waiting.
- term: Page fault
  lesson: allocation
  means: A stop, at the first touch of a page of memory, while the kernel finds a real page to put there.
- term: Page table
  means: The kernel's map from a program's addresses to real memory.
- term: PCIe
  means: The link between the CPU and its cards.
- term: Percentile
  lesson: statistics
  means: The value that a given share of all values stay within. p99 is exceeded once in a hundred times.
- term: Pinning
  lesson: pinning-and-jitter
  means: Keeping a thread on a core that you choose.
- term: Pipeline
  lesson: cpu-pipeline
  means: The stages that an instruction passes through in a CPU, with other instructions in the other stages.
- term: Prefetcher
  lesson: memory-hierarchy
  means: The part of a CPU that spots a regular walk through memory, and fetches ahead of it.
- term: Register
  lesson: reading-assembly
  means: One of the few variables inside the CPU itself, on which its instructions work.
- term: Regression
  lesson: regression-testing
  means: A change that makes a program worse than it was. Here, slower.
- term: Ring buffer
  lesson: ring-buffers
  means: A queue in a fixed array, whose slots are used round and round.
- term: Sanitizer
  also: [AddressSanitizer, ThreadSanitizer]
  lesson: locks-and-atomics
  means: Checks that a compiler adds to a program, which stop it at a bad address, undefined behaviour or a data race.
- term: Scheduler
  means: The part of the kernel that chooses which thread runs on each core.
- term: Short-circuiting
  also: [short-circuit]
  lesson: short-circuiting
  means: Skipping the right side of `&&` or `||` when the left has already settled the answer.
- term: SIMD
  lesson: simd
  means: "Single instruction, multiple data: one instruction that works on several numbers at once."
- term: Slow path
  lesson: slow-path-removal
  means: Code for the rare cases, such as errors.
- term: Socket
  means: The kernel's handle for one end of a network connection. Of a server, also a place for one CPU chip.
- term: Speculation
  lesson: branch-prediction
  means: Running instructions on a guess, and keeping their results only if it was right.
- term: Stack
  lesson: reading-assembly
  means: The memory in which each running function keeps its return address, and whatever does not fit in registers.
- term: Stride
  lesson: data-layout
  means: The distance in memory from one element that a loop reads to the next.
- term: System call
  lesson: system-calls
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
- term: Time slice
  lesson: waiting
  means: The turn, of a few milliseconds, that a thread gets on a core that others also want.
- term: Time-stamp counter
  also: [TSC]
  lesson: clocks
  means: A counter in the CPU that goes up at a steady rate, and is read by the instruction `rdtsc`.
- term: TLB
  lesson: memory-hierarchy
  means: "The translation lookaside buffer: a cache of where the pages of a program's memory really are."
- term: UDP
  means: A protocol that sends single packets, with no promise that they arrive.
- term: Undefined behaviour
  lesson: signed-and-unsigned
  means: Something that a C++ program must never do. The compiler optimises on the assumption that it does not.
- term: Unrolling
  also: [unrolled, unroll]
  lesson: loop-unrolling
  means: Writing a loop's body out several times, so that the loop goes round less often.
- term: vDSO
  lesson: system-calls
  means: Kernel code that is mapped into every process, so that reading the clock needs no system call.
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
