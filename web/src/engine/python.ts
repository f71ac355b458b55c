/** Python in a worker: the only file that touches Pyodide. */
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { type Bytes, DownloadError, download, unbundle } from "./download";
import type { JobReport } from "./messages";
import type { Asset, Boot } from "./protocol";
import type { SandboxBoot, SandboxCall } from "./sandbox/protocol";
import { decode } from "./transport";

/** pyml/workbench/worker/jobs.py */
interface Api {
  start(job: number, method: string, args: string): void;
  advance(job: number, seconds: number): PyProxy;
  cancel(job: number): void;
  warm_up(seconds: number): boolean;
  supply(kind: string, name: string, content: Uint8Array): void;
  supply_vectors(texts: string, values: Float32Array): void;
}

const SITE_PACKAGES = "/packages";
/** Pyodide wants an address for its files, and never asks it for any. */
const NOWHERE = "file:///pyodide/";
/** A heap never shrinks, so a sandbox whose heap has grown past this is replaced. */
const LARGEST_KEPT_HEAP = 256 * 2 ** 20;

/** Pyodide's WebAssembly instance, which has no public name. */
const moduleOf = (pyodide: PyodideAPI) =>
  (
    pyodide as unknown as {
      _module: { HEAPU8: Uint8Array; memory: WebAssembly.Memory; wasmTable: WebAssembly.Table };
    }
  )._module;

type Files = [path: string, content: Bytes][];

function writeFiles(FS: PyodideAPI["FS"], files: Files): void {
  const paths = files.map(([name]) => `${SITE_PACKAGES}/${name}`);
  for (const folder of new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/")))))
    FS.mkdirTree(folder);
  for (const [index, path] of paths.entries()) FS.writeFile(path, files[index][1], { canOwn: true });
}

/** Lets pyml/_math/_fast/simd.py import the SIMD kernel, which works in Python's own memory. */
async function offerKernel(pyodide: PyodideAPI, kernel: Bytes): Promise<void> {
  // Some older processors have no SIMD instructions. pyml then uses NumPy alone.
  if (!WebAssembly.validate(kernel)) return;
  const { instance } = await WebAssembly.instantiate(kernel, { env: { memory: moduleOf(pyodide).memory } });
  pyodide.registerJsModule("_pyml_simd", { ...instance.exports });
}

export class Python {
  readonly api: Api;
  private readonly fetched = new Map<Asset, Promise<void>>();
  private readonly failed = new Set<Asset>();

  private constructor(
    private readonly pyodide: PyodideAPI,
    private readonly boot: Boot,
  ) {
    pyodide.pyimport("pyml.workbench.worker.boot").prepare(SITE_PACKAGES);
    this.api = pyodide.pyimport("pyml.workbench.worker.jobs");
  }

  static async start(boot: Boot, onBytes: (count: number) => void): Promise<Python> {
    const files = boot.runtime.boot;
    const get = (asset: Asset) => download(asset, { ...boot, onBytes });
    const load = async (asset: Asset) => {
      if (boot.reload) await download(asset, boot);
      const module = await import(/* @vite-ignore */ new URL(asset.url, boot.base).href).catch(() => {
        throw new DownloadError(asset, "could not be loaded");
      });
      onBytes(asset.bytes);
      return module;
    };
    // The browser compiles the interpreter as it arrives. It runs once it is checked, while the packages may
    // still be on their way.
    let onResponse: ((response: Response) => void) | undefined;
    const wasm = new Promise<Response>((resolve) => {
      onResponse = resolve;
    });
    const checked = download(files.wasm, { ...boot, onBytes, onResponse });
    const stdlib = Promise.all([get(files.stdlib).then(unbundle), checked]).then(([modules]) => modules);
    const [pyodide, , simd, ...bundles] = await Promise.all([
      Promise.all([load(files.loader), load(files.glue)]).then(([loader, glue]) =>
        startInterpreter(boot.runtime.lock, loader, glue, wasm, stdlib),
      ),
      stdlib,
      get(files.simd),
      get(files.numpy).then(unbundle),
      get(files.pyml).then(unbundle),
    ]);
    await offerKernel(pyodide, simd);
    writeFiles(pyodide.FS, bundles.flat());
    return new Python(pyodide, boot);
  }

  get heapBytes(): number {
    return moduleOf(this.pyodide).HEAPU8.length;
  }

  /** Runs a job for a slice of time. The buffers are copies, which may be transferred. */
  advance(job: number, seconds: number): { report: JobReport; buffers: ArrayBuffer[] } {
    const encoded = this.api.advance(job, seconds);
    const [text, arrays]: [string, Bytes[]] = encoded.toJs({ create_pyproxies: false });
    encoded.destroy();
    const buffers = arrays.map((array) => array.buffer);
    return { report: decode(text, buffers) as JobReport, buffers };
  }

  fetchExample(name: string): Promise<void> {
    return this.once(this.boot.runtime.examples[name], (bytes) => this.api.supply("example", name, bytes));
  }

  /** Adds the modules of the standard library, NumPy or pyml that a worker does not boot with. */
  fetchRest(name: string): Promise<void> {
    return this.once(this.boot.runtime.rest[name], async (bundle) => {
      writeFiles(this.pyodide.FS, await unbundle(bundle));
      // `importlib.invalidate_caches` would itself import a module that may not be here yet.
      this.pyodide.pyimport("sys").path_importer_cache.clear();
    });
  }

  async install(name: string): Promise<void> {
    const { packages } = this.boot.runtime;
    await this.fetchRest("stdlib");
    await this.once(packages.micropip, (wheel) =>
      this.pyodide.unpackArchive(wheel, "zip", { extractDir: SITE_PACKAGES }),
    );
    await this.once(packages[name], async (wheel) => {
      const path = `/tmp/${packages[name].url.split("/").pop()}`;
      this.pyodide.FS.writeFile(path, wheel);
      this.pyodide.pyimport("importlib").invalidate_caches();
      await this.pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
    });
  }

  /** Several jobs may miss the same file. They share one download, and a failed one can be tried again. */
  private once(asset: Asset, use: (bytes: Bytes) => unknown): Promise<void> {
    const attempt = async () => {
      try {
        await use(await download(asset, { base: this.boot.base, reload: this.failed.has(asset) }));
      } catch (error) {
        this.fetched.delete(asset);
        this.failed.add(asset);
        throw error;
      }
    };
    const done = this.fetched.get(asset) ?? attempt();
    this.fetched.set(asset, done);
    return done;
  }
}

/**
 * Python for users' code. All of its state is in one block of memory, so copying that block back undoes any
 * change to NumPy or the builtins, in milliseconds where a new boot takes seconds.
 */
export class RestorablePython {
  /** pyml/workbench/sandbox/entry.py */
  private readonly entry: (name: string, args: string, isFirst: boolean) => string;
  private readonly memory: Uint8Array;
  private readonly functionCount: number;
  private hasReachedOutside = false;

  private constructor(
    private readonly pyodide: PyodideAPI,
    write: (text: string) => void,
  ) {
    const spoil = () => {
      this.hasReachedOutside = true;
    };
    const module = pyodide.pyimport("pyml.workbench.sandbox.entry");
    this.entry = module.prepare(write, spoil);
    // A proxy that JavaScript frees later would free its object again after each restoring.
    module.destroy();
    // The files are kept in JavaScript, outside the block.
    const files = pyodide.FS as unknown as Record<string, (...args: unknown[]) => unknown>;
    for (const name of [
      "mknod",
      "symlink",
      "write",
      "truncate",
      "rename",
      "unlink",
      "rmdir",
      "chdir",
      "chmod",
    ]) {
      const change = files[name];
      files[name] = (...args) => {
        spoil();
        return change.apply(files, args);
      };
    }
    this.memory = moduleOf(pyodide).HEAPU8.slice();
    this.functionCount = moduleOf(pyodide).wasmTable.length;
  }

  static async start(boot: SandboxBoot, write: (text: string) => void): Promise<RestorablePython> {
    const load = (url: string) => import(/* @vite-ignore */ url);
    const [loader, glue] = await Promise.all([load(boot.loader), load(boot.glue)]);
    const wasm = Promise.resolve(new Response(boot.wasm));
    const pyodide = await startInterpreter(boot.lock, loader, glue, wasm, Promise.resolve(boot.files));
    await offerKernel(pyodide, boot.simd);
    return new RestorablePython(pyodide, write);
  }

  /** Whether code has used the browser or the files, or loaded a compiled module, which adds functions. */
  get isSpoiled(): boolean {
    const { HEAPU8, wasmTable } = moduleOf(this.pyodide);
    return (
      this.hasReachedOutside || wasmTable.length !== this.functionCount || HEAPU8.length > LARGEST_KEPT_HEAP
    );
  }

  call({ name, args, restore }: SandboxCall): string {
    if (restore) moduleOf(this.pyodide).HEAPU8.set(this.memory);
    return this.entry(name, args, restore);
  }
}

/**
 * A browser keeps the optimised code of a response that comes from the site itself, so that one is passed on
 * as it is. It refuses any other media type, and some servers do not know this one.
 */
function asWasm(response: Response): Response {
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return isTyped ? response : new Response(response.body, { headers });
}

/**
 * Pyodide insists on fetching its two large files itself, and never settles if one fails. So `fetch` answers
 * for them while it boots: with `wasm`, and with an empty standard library, since that is among the `files`.
 * Python starts when the `files` are there. If they fail it never does, and the caller reports why.
 */
async function startInterpreter(
  lock: object,
  loader: typeof import("pyodide"),
  glue: { default: never },
  wasm: Promise<Response>,
  files: Promise<Files>,
): Promise<PyodideAPI> {
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? asWasm(await wasm) : new Response());
  const arrived = new Promise<Files>((resolve) => files.then(resolve, console.debug));
  try {
    return await loader.loadPyodide({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      createPyodideModule: glue.default,
      lockFileContents: JSON.stringify(lock),
      env: { PYTHONPATH: SITE_PACKAGES, PYTHONDONTWRITEBYTECODE: "1" },
      fsInit: async (FS) => writeFiles(FS, await arrived),
      // Python's warnings are for programmers; what a user must know comes back in a result.
      stderr: console.debug,
    });
  } finally {
    globalThis.fetch = realFetch;
  }
}
