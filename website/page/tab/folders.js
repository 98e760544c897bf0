// The library's two folders in a worker's memory, kept in step with the database.

import { CACHE, DATA, completion, filesIn, isForbidden, opener, transact } from "./database.js";

export const FOLDERS = { BITSLEFT_DATA: "/data", BITSLEFT_CACHE: "/cache" };

const stateOf = (files) => JSON.stringify(files.map(({ name, revision }) => [name, revision]));

class Folder {
  constructor(FS, root) {
    Object.assign(this, { FS, root });
    FS.mkdirTree(root);
  }

  /** Return each file's inode by name. The library replaces a file whole, which changes that. */
  inodes(below = "") {
    const { FS, root } = this;
    // The names that begin with a dot are drafts.
    const names = FS.readdir(`${root}/${below}`).filter((name) => !name.startsWith("."));
    const entries = names.flatMap((name) => {
      const { mode, ino } = FS.stat(`${root}/${below}${name}`);
      return FS.isDir(mode) ? [...this.inodes(`${below}${name}/`)] : [[below + name, ino]];
    });
    return new Map(entries);
  }

  read = (name) => this.FS.readFile(`${this.root}/${name}`);

  write({ name, content }) {
    this.FS.mkdirTree(`${this.root}/${name}`.replace(/\/[^/]*$/, ""));
    this.FS.writeFile(`${this.root}/${name}`, content);
  }
}

/** The player's data. A request works on a copy, which is stored whole or not at all. */
export class DataFolder extends Folder {
  #revisions = new Map();
  #inodes = new Map();
  #state = null;
  /** Why the database cannot be read, if it cannot. */
  error = null;

  /** Whether the database may hold files that this folder lacks. */
  get isUnread() {
    return Boolean(this.error) && !isForbidden(this.error);
  }

  /** Copy what has changed in the database. */
  async load() {
    this.error = null;
    const files = await filesIn(DATA).catch((error) => ((this.error = error), []));
    const wanted = new Map(files.map(({ name, revision }) => [name, revision]));
    const present = this.inodes();
    // A change that could not be stored is undone here too.
    const isCurrent = (name) =>
      present.has(name) &&
      present.get(name) === this.#inodes.get(name) &&
      wanted.get(name) === this.#revisions.get(name);
    for (const name of present.keys()) if (!isCurrent(name)) this.FS.unlink(`${this.root}/${name}`);
    for (const file of files) if (!isCurrent(file.name)) this.write(file);
    [this.#revisions, this.#inodes, this.#state] = [wanted, this.inodes(), stateOf(files)];
  }

  /** Store what a request changed. Return false, and store nothing, if another tab came first. */
  async save() {
    const present = this.inodes();
    const written = [...present.keys()].filter((n) => present.get(n) !== this.#inodes.get(n));
    const removed = [...this.#inodes.keys()].filter((name) => !present.has(name));
    if (!written.length && !removed.length) return true;
    if (this.error) throw this.error;
    const revision = crypto.getRandomValues(new Uint32Array(2)).join();
    const before = await transact(DATA, "readwrite", (store) => {
      const request = store.getAll();
      request.onsuccess = () => {
        if (stateOf(request.result) !== this.#state) return;
        for (const name of written) store.put({ name, revision, content: this.read(name) });
        for (const name of removed) store.delete(name);
      };
      return request;
    });
    return stateOf(before) === this.#state;
  }
}

/** What is slow to compute. A cache that cannot be read or written costs time alone. */
export class CacheFolder extends Folder {
  #known = new Set();
  #begin = null;

  constructor(FS, root, version) {
    super(FS, root);
    this.version = version;
  }

  /** Copy what this version of the engine has computed, and drop what any other has. */
  async load() {
    const { version } = this;
    try {
      this.#begin = await opener(CACHE);
      for (const file of await filesIn(CACHE)) {
        if (file.revision !== version) this.#begin("readwrite").delete(file.name);
        else if (!this.#known.has(file.name)) this.write(file);
        if (file.revision === version) this.#known.add(file.name);
      }
    } catch {}
  }

  /** Store what is new. It is sent off at once, so a long study can call this as it goes. */
  async save() {
    const names = [...this.inodes().keys()].filter((name) => !this.#known.has(name));
    if (!names.length) return;
    for (const name of names) this.#known.add(name);
    try {
      const store = this.#begin("readwrite");
      for (const name of names) {
        store.put({ name, revision: this.version, content: this.read(name) });
      }
      store.transaction.commit();
      await completion(store);
    } catch {}
  }
}
