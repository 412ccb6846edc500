import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sandboxesIn } from "../../../test/processes.ts";
import { scratchFolder, scratchPath } from "../../../test/programs.ts";
import { readSettings } from "../../settings.ts";
import { Sandbox } from "./sandbox.ts";
import type { WarmProgram } from "./warm-program.ts";
import type { Workspace } from "./workspace.ts";

const data = scratchFolder();
const settings = readSettings({
  FILEWRIGHT_DATA_DIR: data,
  FILEWRIGHT_MAX_ENGINE_BYTES: String(2 ** 28),
  FILEWRIGHT_ENGINE_IDLE: "3s",
});
const NO_MEMORY = { code: "limit_exceeded", params: { limit: "memory" } };
let sandbox: Sandbox;

beforeAll(async () => {
  sandbox = await Sandbox.open(settings, join(data, "work"));
  expect(sandbox.isolated).toBe(true);
});
afterAll(() => sandbox.close());

function inside<Result>(
  work: (workspace: Workspace) => Promise<Result>,
  signal = new AbortController().signal,
  caller = "ann",
) {
  return sandbox.inWorkspace({ signal, caller }, work);
}

const python = (code: string, ...args: string[]) => inside(({ run }) => run(["python3", "-c", code, ...args]));

const LISTER = `
import glob, os, time
from filewright_worker import serve
def handle(request):
    time.sleep(request.get("sleep", 0))
    return {"files": [os.path.basename(path) for path in glob.glob("../*/*")], "home": os.path.dirname(os.getcwd())}
serve(handle)`;
const lister: WarmProgram = { id: "lister", command: ["python3", "-c", LISTER], instances: 1, requestsPerProcess: 3 };

function list(name: string, request = {}, signal?: AbortSignal, caller?: string) {
  return inside(
    async (workspace) => {
      const path = workspace.pathFor(name);
      await writeFile(path, "");
      return (await workspace.call<{ files: string[]; home: string }>(lister, request, { [name]: path })).result;
    },
    signal,
    caller,
  );
}

test("an engine reads neither the data folder nor the user's files", async () => {
  for (const path of [join(data, "secret"), scratchPath("diary.txt")]) {
    await writeFile(path, "private");
    await expect(inside(({ run }) => run(["cat", path]))).rejects.toMatchObject({
      stderr: expect.stringMatching(/No such file/),
    });
  }
});

test("an engine sees none of the server's environment, and no other process", async () => {
  process.env.SECRET_FOR_A_TEST = "marmalade";
  const { stdout } = await python("import glob; print([open(p).read() for p in glob.glob('/proc/[0-9]*/environ')])");
  expect(stdout).toContain("LANG=");
  expect(stdout).not.toContain("marmalade");
});

test("an engine has no network, not even the machine's loopback", async () => {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const port = String((listener.address() as AddressInfo).port);
  const connecting = python("import socket, sys; socket.create_connection(('127.0.0.1', int(sys.argv[1])))", port);
  await expect(connecting.finally(() => listener.close())).rejects.toMatchObject({
    stderr: expect.stringMatching(/ConnectionRefused/),
  });
  expect((await python("import socket; print(socket.if_nameindex())")).stdout).not.toMatch(/eth|en[ops]/);
});

test("an engine's memory is capped", async () => {
  await expect(python("bytearray(2**29)")).rejects.toMatchObject(NO_MEMORY);
});

test("engines together keep to a budget: an idle one goes first, and then only the largest", async () => {
  const work = join(scratchFolder(), "work");
  const budget = { FILEWRIGHT_MAX_MEMORY_BYTES: 200 * 2 ** 20, FILEWRIGHT_ENGINE_IDLE: 600_000 };
  const tight = await Sandbox.open({ ...settings, ...budget }, work);
  const holding = (megabytes: number) => `held = b"x" * (${megabytes} << 20)`;
  const idler = { id: "idler", command: ["python3", "-c", `${holding(80)}${LISTER}`] };
  const UNTIL_TOLD = "import os, time\nwhile not os.path.exists('done'): time.sleep(0.05)";
  await tight.inWorkspace({ signal: new AbortController().signal }, async ({ call, run, folder }) => {
    await call(idler, {});
    const large = run(["python3", "-c", `${holding(130)}\n${UNTIL_TOLD}`]).catch((error) => error);
    await expect.poll(async () => (await readdir(work)).filter((name) => name.startsWith("warm-"))).toEqual([]);
    const small = run(["python3", "-c", `${holding(80)}\n${UNTIL_TOLD}`]);
    expect(await large).toMatchObject(NO_MEMORY);
    await writeFile(join(folder, "done"), "");
    expect((await small).status).toBe(0);
  });
  await tight.close();
});

test("an engine is refused the system calls that it has no use for", async () => {
  const { stdout } = await python(`
import ctypes, errno, socket, threading
libc = ctypes.CDLL(None, use_errno=True)
for call in (lambda: libc.ptrace(0, 0, 0, 0), lambda: libc.unshare(0), lambda: libc.syscall(425, 0, 0)):
    print(call(), errno.errorcode[ctypes.get_errno()])
socket.socket(socket.AF_UNIX)
threading.Thread(target=print, args=["threads work"]).start()`);
  expect(stdout.trim().split("\n")).toEqual(["-1 EPERM", "-1 EPERM", "-1 ENOSYS", "threads work"]);
});

test("a link that an engine leaves is never followed", async () => {
  const outside = scratchPath("outside.txt");
  await writeFile(outside, "private");
  const reading = inside(async ({ run, folder }) => {
    await run(["ln", "-s", outside, "result.txt"]);
    return readFile(join(folder, "result.txt"));
  });
  await expect(reading).rejects.toMatchObject({ code: "ENOENT" });
});

test("a hung engine is killed at its time limit, with all its children", async () => {
  const hanging = inside(
    ({ run, folder }) => run(["sh", "-c", "setsid sh -c 'sleep 600' \"$0\" & wait", folder]),
    AbortSignal.timeout(500),
  );
  await expect(hanging).rejects.toMatchObject({ name: "TimeoutError" });
  await expect.poll(() => sandboxesIn(data)).toEqual([]);
});

test("a warm engine sees only the current job's files, is recycled, and stops when idle", async () => {
  const replies = await Promise.all(["a", "b", "c", "d"].map((name) => list(name)));
  expect(replies.map(({ files }) => files)).toEqual([["a"], ["b"], ["c"], ["d"]]);
  expect(new Set(replies.map(({ home }) => home)).size).toBe(2);
  await expect.poll(() => readdir(join(data, "work"))).toEqual([]);
});

test("a warm engine serves one caller only, and one caller's stuck engine holds up no other", async () => {
  const leaving = new AbortController();
  const stuck = list("slow", { sleep: 600 }, leaving.signal, "cy").catch(() => {});
  const callers = ["ann", "bo", "ann", "bo"];
  const homes: string[] = [];
  for (const caller of callers) homes.push((await list("a", {}, undefined, caller)).home);
  expect(homes.map((home) => homes.indexOf(home))).toEqual([0, 1, 0, 1]);
  leaving.abort();
  await stuck;
  await expect.poll(() => readdir(join(data, "work"))).toEqual([]);
});

test("a recycled warm engine's successor starts before it is asked for", async () => {
  const single = { ...lister, id: "single", requestsPerProcess: 1 };
  const { result } = await inside(({ call }) => call<{ home: string }>(single, {}));
  const isSuccessor = (name: string) => name.startsWith("warm-") && !result.home.endsWith(name);
  await expect.poll(async () => (await readdir(join(data, "work"))).some(isSuccessor)).toBe(true);
});

test("callers who ask in advance share one spare, which rehearses, and is replaced when one of them takes it", async () => {
  const work = join(scratchFolder(), "work");
  const own = await Sandbox.open({ ...settings, FILEWRIGHT_ENGINE_IDLE: 600_000 }, work);
  const code = "import os\nfrom filewright_worker import serve\nserve(lambda request: os.mkdir(request['name']))";
  const maker = { id: "maker", command: ["python3", "-c", code], rehearsals: [{ name: "first" }, { name: "second" }] };
  const homes = async () => {
    const names = (await readdir(work)).filter((name) => name.startsWith("warm-"));
    return Promise.all(names.map(async (name) => (await readdir(join(work, name))).join()));
  };
  for (const caller of ["ann", "bo", "cy"]) own.warmUp(maker, caller);
  await expect.poll(homes).toEqual(["first,second"]);
  await own.inWorkspace({ signal: new AbortController().signal, caller: "ann" }, ({ call }) =>
    call(maker, { name: "a" }),
  );
  await expect.poll(homes).toEqual(["first,second", "first,second"]);
  await own.close();
});

test("a warm engine that has no room to start fails its request alone", async () => {
  const work = join(scratchFolder(), "work");
  const cramped = await Sandbox.open(settings, work);
  const calling = cramped.inWorkspace({ signal: new AbortController().signal }, async ({ call }) => {
    await rm(work, { recursive: true, maxRetries: 3 });
    cramped.warmUp(lister);
    return call(lister, {});
  });
  await expect(calling).rejects.toMatchObject({ code: "ENOENT", syscall: "mkdtemp" });
  await cramped.close();
});

test("a warm engine that gives up while it starts is the server's fault", async () => {
  const broken = { ...lister, id: "broken", command: ["python3", "-c", "import not_installed"] };
  await expect(inside(({ call }) => call(broken, {}))).rejects.toMatchObject({ code: "engine_missing" });
  // It is not started again in advance.
  const before = readdirSync(join(data, "work"));
  sandbox.warmUp(broken, "ann");
  expect(readdirSync(join(data, "work")).filter((name) => !before.includes(name))).toEqual([]);
});

test("a warm engine that gives up once is started again for the same request", async () => {
  const commands = [["python3", "-c", "exit(1)"]];
  const unlucky = Object.defineProperty({ ...lister, id: "unlucky" }, "command", {
    get: () => commands.pop() ?? lister.command,
  });
  expect((await inside(({ call }) => call(unlucky, {}))).result).toMatchObject({ files: [] });
  expect(commands).toEqual([]);
});

test("a hung warm engine is replaced", async () => {
  await expect(list("slow", { sleep: 600 }, AbortSignal.timeout(1500))).rejects.toMatchObject({ name: "TimeoutError" });
  expect((await list("next")).files).toEqual(["next"]);
});
