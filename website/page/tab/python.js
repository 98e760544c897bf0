// Starts Python in a worker, with the library imported.
//
// Importing takes a second or more. So the first start on a device keeps a snapshot of the memory,
// and each later one copies that. It is made here, since it would double the download.

import { keep, kept, unzipped } from "./downloads.js";
import { FOLDERS } from "./folders.js";
import { LateFiles, unpack } from "./unpacking.js";

// A phone closes a tab that takes much more. Past this, Python gets a MemoryError.
const MOST_BYTES = 640e6;
const PAGE_BYTES = 65536;

/** Return the module `bitsleft.tab`, with the file system and the memory that it runs in. */
export async function startPython(parts) {
  const { base, snapshot: path } = parts;
  const snapshot = await (await kept(base, path))?.arrayBuffer();
  const { python, memory, lateFiles } = await boot(parts, snapshot);
  if (!snapshot) {
    python.runPython("import bitsleft.tab; bitsleft.tab.warm_up()");
    await keep(base, path, python.makeMemorySnapshot());
  }
  return { tab: python.pyimport("bitsleft.tab"), FS: python.FS, memory, lateFiles };
}

async function boot({ runtime, loader, glue, archives, base, late, abi, library }, snapshot) {
  const contents = Promise.all(archives.map((archive) => unzipped(archive).arrayBuffer()));
  const [{ loadPyodide }, { default: create }] = await Promise.all([import(loader), import(glue)]);
  let emscripten, memory, filling;
  // Pyodide would fetch and compile its runtime in each worker. It is given nothing to fetch.
  const nothing = `${URL.createObjectURL(new Blob())}#`;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = await WebAssembly.instantiate(runtime, imports);
    memory = limited(instance.exports.memory);
    return { instance, module: runtime };
  };
  const fill = async (FS) => {
    const paths = (await contents).flatMap((content) => unpack(FS, content));
    // A snapshot holds the addresses of compiled modules. Loaded before anything else, and in one
    // order, they have the same addresses in every start.
    for (const path of paths.filter((path) => path.endsWith(".so"))) {
      const loading = emscripten.loadWebAssemblyModule(
        FS.readFile(path),
        { loadAsync: true },
        path,
        {},
      );
      emscripten.preloadedWasm[path] = await loading;
    }
    return new LateFiles(FS, base, late);
  };
  const python = await loadPyodide({
    indexURL: nothing,
    stdLibURL: nothing,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
    env: { ...FOLDERS, PYTHONPATH: library, BITSLEFT_HISTORY_ADDRESS: "" },
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
    fsInit: (FS) => (filling = fill(FS)),
    async createPyodideModule(settings) {
      await create((emscripten = settings));
      // Pyodide would copy the snapshot without making room for it.
      if (snapshot) emscripten.growMemory(Math.max(snapshot.byteLength, memory.buffer.byteLength));
      return emscripten;
    },
  });
  // Pyodide goes on after an error in `fsInit`. Here it is thrown.
  return { python, memory, lateFiles: await filling };
}

function limited(memory) {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("memory");
    return grow(pages);
  };
  return memory;
}
