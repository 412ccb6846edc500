import { constants } from "node:os";

/** A call's number on x64 and on arm64. */
type Numbers = readonly [x64: number, arm64: number];

/** No engine needs these, and most attacks from a sandbox on the kernel or another process use them. */
const DENIED = {
  ptrace: [101, 117],
  process_vm_readv: [310, 270],
  process_vm_writev: [311, 271],
  pidfd_getfd: [438, 438],
  kcmp: [312, 272],
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  mount: [165, 40],
  umount2: [166, 39],
  pivot_root: [155, 41],
  chroot: [161, 51],
  open_tree: [428, 428],
  move_mount: [429, 429],
  fsopen: [430, 430],
  fsconfig: [431, 431],
  fsmount: [432, 432],
  fspick: [433, 433],
  mount_setattr: [442, 442],
  unshare: [272, 97],
  setns: [308, 268],
  name_to_handle_at: [303, 264],
  open_by_handle_at: [304, 265],
  init_module: [175, 105],
  finit_module: [313, 273],
  delete_module: [176, 106],
  kexec_load: [246, 104],
  kexec_file_load: [320, 294],
  swapon: [167, 224],
  swapoff: [168, 225],
  reboot: [169, 142],
  acct: [163, 89],
  quotactl: [179, 60],
  syslog: [103, 116],
  fanotify_init: [300, 262],
  move_pages: [279, 239],
  migrate_pages: [256, 238],
  vmsplice: [278, 75],
} satisfies Record<string, Numbers>;

/** Libraries fall back to older calls when these seem to be missing. A filter cannot see the flags of `clone3`. */
const HIDDEN = {
  clone3: [435, 435],
  io_uring_setup: [425, 425],
  io_uring_enter: [426, 426],
  io_uring_register: [427, 427],
} satisfies Record<string, Numbers>;

/** These succeed without waiting for the disk. The server flushes the results that it keeps, and nothing else needs it. */
const SKIPPED = { fsync: [74, 82], fdatasync: [75, 83] } satisfies Record<string, Numbers>;

const CLONE: Numbers = [56, 220];
const SOCKET: Numbers = [41, 198];
const IOCTL: Numbers = [16, 29];
const CLONE_NEWUSER = 0x1000_0000;
const NO_ERROR = 0;
const TIOCSTI = 0x5412;
/** Unix, IPv4, IPv6 and netlink. Asking for another family would load its kernel module. */
const SOCKET_FAMILIES = [1, 2, 10, 16];
/** The x32 calls, which are the same ones under other numbers, start here. */
const FIRST_FOREIGN_CALL = 0x4000_0000;

const ARCHITECTURES: Partial<Record<string, { column: 0 | 1; audit: number }>> = {
  x64: { column: 0, audit: 0xc000_003e },
  arm64: { column: 1, audit: 0xc000_00b7 },
};

/** Classic BPF: an operation, how many instructions to skip if true and if false, and an operand. */
type Instruction = [code: number, ifTrue: number, ifFalse: number, operand: number];

const IS = 0x15;
const IS_AT_LEAST = 0x35;
const HAS_BITS = 0x45;
/** Offsets in `struct seccomp_data`. An argument's lower half comes first on both architectures. */
const FIELDS = { call: 0, architecture: 4, firstArgument: 16, secondArgument: 24 };

const load = (field: keyof typeof FIELDS): Instruction => [0x20, 0, 0, FIELDS[field]];
const fail = (errno: number): Instruction => [0x06, 0, 0, 0x5_0000 + errno];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff_0000];
const when = (test: number, operand: number, ...then: Instruction[]): Instruction[] => [
  [test, 0, then.length, operand],
  ...then,
];

function assemble(program: Instruction[]): Buffer {
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, ifTrue, ifFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([ifTrue, ifFalse], index * 8 + 2);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  }
  return bytes;
}

function compile({ column, audit }: { column: 0 | 1; audit: number }): Buffer {
  const { EPERM, ENOSYS, EAFNOSUPPORT } = constants.errno;
  const failEach = (calls: Record<string, Numbers>, errno: number): Instruction[] =>
    Object.values(calls).flatMap((numbers) => when(IS, numbers[column], fail(errno)));
  const usualFamilies = SOCKET_FAMILIES.flatMap((family) => when(IS, family, ALLOW));
  return assemble([
    load("architecture"),
    [IS, 1, 0, audit],
    fail(ENOSYS),
    load("call"),
    ...when(IS_AT_LEAST, FIRST_FOREIGN_CALL, fail(ENOSYS)),
    ...failEach(DENIED, EPERM),
    ...failEach(HIDDEN, ENOSYS),
    ...failEach(SKIPPED, NO_ERROR),
    ...when(IS, CLONE[column], load("firstArgument"), ...when(HAS_BITS, CLONE_NEWUSER, fail(EPERM)), ALLOW),
    ...when(IS, SOCKET[column], load("firstArgument"), ...usualFamilies, fail(EAFNOSUPPORT)),
    ...when(IS, IOCTL[column], load("secondArgument"), ...when(IS, TIOCSTI, fail(EPERM))),
    ALLOW,
  ]);
}

const architecture = ARCHITECTURES[process.arch];

/** The seccomp program that bubblewrap gives every engine, where we know the processor's call numbers. */
export const SYSTEM_CALL_FILTER: Buffer | undefined = architecture && compile(architecture);
