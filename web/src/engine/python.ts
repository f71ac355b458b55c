/** Python in a worker: the only file that touches Pyodide. */
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { type Bytes, DownloadError, download, gunzip, unbundle } from "./download";
import type { JobReport } from "./messages";
import type { Asset, Boot } from "./protocol";
import { decode } from "./transport";

/** pyml/workbench/worker/jobs.py */
interface Api {
  start(job: number, method: string, args: string): void;
  advance(job: number, seconds: number): PyProxy;
  cancel(job: number): void;
  supply(kind: string, name: string, content: Uint8Array): void;
}

const SITE_PACKAGES = "/packages";

export class Python {
  readonly api: Api;
  private readonly fetched = new Map<Asset, Promise<void>>();
  private readonly failed = new Set<Asset>();

  private constructor(
    private readonly pyodide: PyodideAPI,
    private readonly boot: Boot,
  ) {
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
    // The interpreter starts while the packages are still on their way.
    const [pyodide, ...bundles] = await Promise.all([
      Promise.all([
        load(files.loader),
        load(files.glue),
        get(files.wasm),
        get(files.stdlib).then(gunzip),
      ]).then((parts) => startInterpreter(boot, ...parts)),
      get(files.numpy).then(unbundle),
      get(files.pyml).then(unbundle),
    ]);
    for (const [name, content] of bundles.flat()) {
      const path = `${SITE_PACKAGES}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, content, { canOwn: true });
    }
    return new Python(pyodide, boot);
  }

  get heapBytes(): number {
    return (this.pyodide as unknown as { _module: { HEAPU8: Uint8Array } })._module.HEAPU8.length;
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

  async install(name: string): Promise<void> {
    const { packages } = this.boot.runtime;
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
 * Pyodide insists on fetching its two large files itself, and never settles if one fails. So it is handed
 * the checked bytes through `fetch` for as long as it boots.
 */
async function startInterpreter(
  { base, runtime }: Boot,
  loader: typeof import("pyodide"),
  glue: { default: never },
  wasm: Bytes,
  stdlib: Bytes,
): Promise<PyodideAPI> {
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  try {
    return await loader.loadPyodide({
      indexURL: new URL(".", base).href,
      packageBaseUrl: new URL(".", base).href,
      createPyodideModule: glue.default,
      lockFileContents: JSON.stringify(runtime.lock),
      env: { PYTHONPATH: SITE_PACKAGES },
      fsInit: async (FS) => FS.mkdirTree(SITE_PACKAGES),
      // Python's warnings are for programmers; what a user must know comes back in a result.
      stderr: console.debug,
    });
  } finally {
    globalThis.fetch = realFetch;
  }
}
