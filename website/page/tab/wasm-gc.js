// @ts-check
// Keeps Pyodide from using WebAssembly's garbage collection, which crashes the tab on iOS 18.
//
// Pyodide tries two tiny modules that need it, and does the same in JavaScript if they fail to
// compile. They fail in every browser, so that what is tested is what an iPhone runs.

const { CompileError, Module, compile } = WebAssembly;
const EXPORTS_OF_THOSE_MODULES = /trampoline_call|JsvError_Check/;
const MOST_BYTES_OF_ONE = 1000;

/**
 * @template {AllowSharedBufferSource} Bytes
 * @param {Bytes} bytes
 */
function checked(bytes) {
  const text = bytes.byteLength < MOST_BYTES_OF_ONE ? new TextDecoder().decode(bytes) : "";
  if (EXPORTS_OF_THOSE_MODULES.test(text)) throw new CompileError("wasm-gc is not used");
  return bytes;
}

/** Call this before Pyodide is imported. */
export function refuseWasmGc() {
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}
