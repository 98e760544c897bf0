// Puts the files of Python and of the library into a worker's file system.

import { download } from "./downloads.js";
import { stallWatch } from "./stalls.js";

const NO_SUCH_DEVICE = 43;

function write(FS, path, content) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
  // The key of what is cached has the times of the files that made it.
  FS.utime(path, 0, 0);
}

/** An archive is a line of JSON with each file's path and size, and then the files. */
export function unpack(FS, archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  for (const [path, size] of index) write(FS, path, bytes.subarray(start, (start += size)));
}

/** Large files that few requests need. Opening one fails until it has been fetched. */
export class LateFiles {
  /** The path of the one that failed to open. */
  missed = null;

  constructor(FS, base, files) {
    Object.assign(this, { FS, base, files });
    for (const path of Object.keys(files)) {
      write(FS, path, new Uint8Array());
      const { node } = FS.lookupPath(path);
      const open = () => {
        this.missed = path;
        throw new FS.ErrnoError(NO_SUCH_DEVICE);
      };
      node.stream_ops = { ...node.stream_ops, open };
    }
  }

  async fetchMissed() {
    const path = this.missed;
    this.missed = null;
    const controller = new AbortController();
    const { heard, stop } = stallWatch(() => controller.abort());
    const coming = download(this.base, this.files[path], heard, controller.signal);
    const content = await coming.finally(stop);
    this.FS.unlink(path);
    write(this.FS, path, new Uint8Array(content));
  }
}
