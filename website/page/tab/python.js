// Starts Python in a worker, with the library imported.

import { FOLDERS } from "./folders.js";
import { LateFiles, unpack } from "./unpacking.js";
import { refuseWasmGc } from "./wasm-gc.js";

const PAGE_BYTES = 65536;

/** Return the module `bitsleft.tab`, with the file system and the memory that it runs in. */
export async function startPython(parts, mostBytes) {
  const { runtime, loader, glue, archives, base, late, abi, library } = parts;
  refuseWasmGc();
  // A worker's code goes with it. That of a page would stay, in WebKit, after the page was left.
  const module = await WebAssembly.compile(runtime);
  runtime.transfer(0);
  const scripts = await Promise.all([loader, glue].map(imported));
  const [{ loadPyodide }, { default: createPyodideModule }] = scripts;
  let memory, lateFiles;
  // Pyodide would fetch its runtime. It is given nothing to fetch.
  const nothing = `${URL.createObjectURL(new Blob())}#`;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    // Pyodide would log a failure here, such as a want of memory, and wait for ever.
    const instance = await WebAssembly.instantiate(module, imports).catch(reportError);
    memory = limited(instance.exports.memory, mostBytes);
    return { instance, module };
  };
  const python = await loadPyodide({
    indexURL: nothing,
    stdLibURL: nothing,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
    env: { ...FOLDERS, PYTHONPATH: library, BITSLEFT_HISTORY_ADDRESS: "" },
    fsInit(FS) {
      for (const archive of archives) unpack(FS, archive);
      lateFiles = new LateFiles(FS, base, late);
    },
    createPyodideModule,
  });
  const tab = python.pyimport("bitsleft.tab");
  tab.start(new TextDecoder().decode(parts.answers));
  return { tab, FS: python.FS, memory, lateFiles };
}

async function imported(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

function limited(memory, mostBytes) {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    const bytes = memory.buffer.byteLength + pages * PAGE_BYTES;
    memory.isFull = bytes > mostBytes;
    if (memory.isFull) throw new RangeError("memory");
    return grow(pages);
  };
  return memory;
}
