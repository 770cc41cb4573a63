/**
 * x86-64 system calls that a job has no use for, and that widen the kernel's attack surface or dodge a limit. The
 * supervisor adds `perf_event_open` for each command, once it has opened that command's counters.
 */
const FORBIDDEN = {
  shmget: 29,
  semget: 64,
  msgget: 68,
  ptrace: 101,
  syslog: 103,
  setpriority: 141,
  modify_ldt: 154,
  pivot_root: 155,
  chroot: 161,
  mount: 165,
  umount2: 166,
  add_key: 248,
  request_key: 249,
  keyctl: 250,
  unshare: 272,
  open_by_handle_at: 304,
  setns: 308,
  process_vm_readv: 310,
  process_vm_writev: 311,
  bpf: 321,
  userfaultfd: 323,
  io_uring_setup: 425,
  open_tree: 428,
  move_mount: 429,
  fsopen: 430,
  pidfd_getfd: 438,
};
/** Reported as missing, so that callers fall back: to `clone`, whose flags a filter can read, and to /dev/shm. */
const MISSING = { memfd_create: 319, clone3: 435, memfd_secret: 447 };
/** Forbidden when aimed at process 1, the supervisor. */
const NOT_ON_SUPERVISOR = { sched_setscheduler: 144, sched_setaffinity: 203, prlimit64: 302, sched_setattr: 314 };
const SOCKET = 41;
const CLONE = 56;
const PERSONALITY = 135;

const SOCKET_FAMILIES = { unix: 1, inet: 2, inet6: 10, netlink: 16 };
/** A sanitizer needs addresses that are not randomised. The other personas change how the kernel maps memory. */
const PERSONAS = { plain: 0, fixedAddresses: 0x40000, onlyAsking: 0xffffffff };
const CLONE_NEWUSER = 0x10000000;
const X86_64 = 0xc000003e;
const FIRST_X32_CALL = 0x40000000;

// Classic BPF over `struct seccomp_data`: see seccomp(2).
const OFFSET = { call: 0, architecture: 4, firstArgument: 16 };
const LOAD = 0x20;
const EQUALS = 0x15;
const AT_LEAST = 0x35;
const ANY_BIT = 0x45;
const RETURN = 0x06;
const KILL = 0x80000000;
const EPERM = 0x50001;
const ENOSYS = 0x50026;
const ALLOW = 0x7fff0000;

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const load = (offset: number): Instruction => [LOAD, 0, 0, offset];
const answer = (action: number): Instruction => [RETURN, 0, 0, action];
const when = (test: number, operand: number, ...body: Instruction[]): Instruction[] => [
  [test, 0, body.length, operand],
  ...body,
];
const forbiddenWhen = (call: number, test: number, operand: number): Instruction[] =>
  when(EQUALS, call, load(OFFSET.firstArgument), ...when(test, operand, answer(EPERM)), answer(ALLOW));
const allowedOnlyWith = (call: number, firstArguments: number[]): Instruction[] =>
  when(
    EQUALS,
    call,
    load(OFFSET.firstArgument),
    ...firstArguments.flatMap((allowed) => when(EQUALS, allowed, answer(ALLOW))),
    answer(EPERM),
  );

export function seccompFilter(): Buffer {
  const program: Instruction[] = [
    load(OFFSET.architecture),
    [EQUALS, 1, 0, X86_64],
    answer(KILL),
    load(OFFSET.call),
    ...when(AT_LEAST, FIRST_X32_CALL, answer(ENOSYS)),
    ...Object.values(FORBIDDEN).flatMap((call) => when(EQUALS, call, answer(EPERM))),
    ...Object.values(MISSING).flatMap((call) => when(EQUALS, call, answer(ENOSYS))),
    ...Object.values(NOT_ON_SUPERVISOR).flatMap((call) => forbiddenWhen(call, EQUALS, 1)),
    ...forbiddenWhen(CLONE, ANY_BIT, CLONE_NEWUSER),
    ...allowedOnlyWith(SOCKET, Object.values(SOCKET_FAMILIES)),
    ...allowedOnlyWith(PERSONALITY, Object.values(PERSONAS)),
    answer(ALLOW),
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, skipIfTrue, skipIfFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.writeUInt8(skipIfTrue, index * 8 + 2);
    bytes.writeUInt8(skipIfFalse, index * 8 + 3);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  }
  return bytes;
}
