// Starts Python in a worker, with the library imported.
//
// Importing takes a second or more. So the first start on a device keeps a snapshot of the memory,
// and each later one copies that. It is made here, since it would double the download.

import { keep, kept } from "./downloads.js";
import { FOLDERS } from "./folders.js";
import { LateFiles, unpack } from "./unpacking.js";

// A phone closes a tab that takes much more. Past this, Python gets a MemoryError.
const MOST_BYTES = 640e6;
const PAGE_BYTES = 65536;

/** Return the module `bitsleft.tab`, with the file system and the memory that it runs in. */
export async function startPython(parts) {
  const { base, snapshot: path } = parts;
  const [snapshot, contents, ...scripts] = await Promise.all([
    kept(base, path).then(async (copy) => (await copy?.blob())?.arrayBuffer()),
    Promise.all(parts.archives.map((archive) => archive.arrayBuffer())),
    import(parts.loader),
    import(parts.glue),
  ]);
  const { python, memory, lateFiles } = await boot(parts, snapshot, contents, scripts);
  if (snapshot) release(snapshot);
  else {
    python.runPython("import bitsleft.tab; bitsleft.tab.warm_up()");
    const made = python.makeMemorySnapshot();
    await keep(base, path, made);
    release(made.buffer);
  }
  return { tab: python.pyimport("bitsleft.tab"), FS: python.FS, memory, lateFiles };
}

async function boot({ runtime, base, late, abi, library }, snapshot, contents, scripts) {
  const [{ loadPyodide }, { default: create }] = scripts;
  let emscripten, memory, filling;
  // Pyodide would fetch and compile its runtime in each worker. It is given nothing to fetch.
  const nothing = `${URL.createObjectURL(new Blob())}#`;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = await WebAssembly.instantiate(runtime, imports);
    memory = limited(instance.exports.memory);
    return { instance, module: runtime };
  };
  const fill = async (FS) => {
    const paths = contents.flatMap((content) => unpack(FS, content));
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

/** Free a large buffer now. A busy worker, or an idle one, may go long without collecting it. */
function release(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

function limited(memory) {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("memory");
    return grow(pages);
  };
  return memory;
}
