// Builds the sandbox's seccomp filter, which refuses the system calls that a job must not make.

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
const PERSONAS = { plain: 0, fixedAddresses: 0x40000, query: 0xffffffff };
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

const SUPERVISOR_PID = 1;
const INSTRUCTION_BYTES = 8;

/** As `struct sock_filter`. */
interface Instruction {
  code: number;
  skipIfTrue: number;
  skipIfFalse: number;
  operand: number;
}

function load(offset: number): Instruction {
  return { code: LOAD, skipIfTrue: 0, skipIfFalse: 0, operand: offset };
}

function returning(action: number): Instruction {
  return { code: RETURN, skipIfTrue: 0, skipIfFalse: 0, operand: action };
}

/** Runs the body if the test of the loaded value is true, and otherwise skips it. */
function when(test: number, operand: number, ...body: Instruction[]): Instruction[] {
  return [{ code: test, skipIfTrue: 0, skipIfFalse: body.length, operand }, ...body];
}

/** The opposite of `when`. */
function unless(test: number, operand: number, ...body: Instruction[]): Instruction[] {
  return [{ code: test, skipIfTrue: body.length, skipIfFalse: 0, operand }, ...body];
}

/** Refuses the call if the test of its first argument is true. */
function forbiddenWhen(call: number, test: number, operand: number): Instruction[] {
  const refusal = when(test, operand, returning(EPERM));
  return when(EQUALS, call, load(OFFSET.firstArgument), ...refusal, returning(ALLOW));
}

function allowedOnlyWith(call: number, firstArguments: number[]): Instruction[] {
  const exceptions = firstArguments.flatMap((allowed) => when(EQUALS, allowed, returning(ALLOW)));
  return when(EQUALS, call, load(OFFSET.firstArgument), ...exceptions, returning(EPERM));
}

function encode({ code, skipIfTrue, skipIfFalse, operand }: Instruction): Buffer {
  const bytes = Buffer.alloc(INSTRUCTION_BYTES);
  bytes.writeUInt16LE(code, 0);
  bytes.writeUInt8(skipIfTrue, 2);
  bytes.writeUInt8(skipIfFalse, 3);
  bytes.writeUInt32LE(operand, 4);
  return bytes;
}

export function seccompFilter(): Buffer {
  const program: Instruction[] = [
    load(OFFSET.architecture),
    ...unless(EQUALS, X86_64, returning(KILL)),
    load(OFFSET.call),
    ...when(AT_LEAST, FIRST_X32_CALL, returning(ENOSYS)),
    ...Object.values(FORBIDDEN).flatMap((call) => when(EQUALS, call, returning(EPERM))),
    ...Object.values(MISSING).flatMap((call) => when(EQUALS, call, returning(ENOSYS))),
    ...Object.values(NOT_ON_SUPERVISOR).flatMap((call) => forbiddenWhen(call, EQUALS, SUPERVISOR_PID)),
    ...forbiddenWhen(CLONE, ANY_BIT, CLONE_NEWUSER),
    ...allowedOnlyWith(SOCKET, Object.values(SOCKET_FAMILIES)),
    ...allowedOnlyWith(PERSONALITY, Object.values(PERSONAS)),
    returning(ALLOW),
  ];
  return Buffer.concat(program.map(encode));
}
