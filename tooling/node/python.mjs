// Runs one Python module or script in Pyodide. tooling/wasm.py writes the job that this reads.
import { readFileSync, writeSync } from "node:fs";
import { loadPyodide } from "pyodide";

const { mounts, cwd, env, simd, argv } = JSON.parse(process.argv[2]);

const pyodide = await loadPyodide({
  env,
  fsInit: async (FS) => {
    for (const [inside, root] of Object.entries(mounts)) {
      FS.mkdirTree(inside);
      FS.mount(FS.filesystems.NODEFS, { root }, inside);
    }
    FS.chdir(cwd);
  },
});

// As web/src/engine/python.ts does.
const { instance } = await WebAssembly.instantiate(readFileSync(simd), {
  env: { memory: pyodide._module.memory },
});
pyodide.registerJsModule("_pyml_simd", { ...instance.exports });

/** Node makes pipes non-blocking, so a full one refuses the write. Zero bytes makes Python try again. */
const writer = (descriptor) => ({
  write(bytes) {
    try {
      return writeSync(descriptor, bytes);
    } catch (error) {
      if (error.code === "EAGAIN") return 0;
      throw error;
    }
  },
});
pyodide.setStdout(writer(1));
pyodide.setStderr(writer(2));

process.exit(pyodide.pyimport("tooling.wasm_main").main(pyodide.toPy(argv)));
