// The browser's database. It holds the command line's own files, each as {name, revision, content}.

/** The player's data: the log, past answers that were imported, and word lists. */
export const DATA = "data";
/** What can always be computed again. */
export const CACHE = "cache";

/** Return whether an error means that the page may store nothing, and so has stored nothing. */
export const isForbidden = (error) => error?.name === "SecurityError";

let opening = null;

function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("bitsleft", 1);
    request.onupgradeneeded = () => {
      for (const name of [DATA, CACHE]) request.result.createObjectStore(name, { keyPath: "name" });
    };
    request.onsuccess = () => {
      // As when the player clears the site's data, or a later version needs the database.
      request.result.onclose = request.result.onversionchange = () => {
        request.result.close();
        opening = null;
      };
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
  return opening.catch((error) => {
    opening = null;
    throw error;
  });
}

/** Return a function that begins a transaction on a store, and so need not wait to write. */
export async function opener(name) {
  const opened = await database();
  const durability = name === DATA ? "strict" : "relaxed";
  return (mode) => opened.transaction(name, mode, { durability }).objectStore(name);
}

/** Give `act` a store. Return the result of the request that it returns, once all is committed. */
export async function transact(name, mode, act) {
  const store = (await opener(name))(mode);
  const request = act(store);
  await completion(store);
  return request.result;
}

export const completion = ({ transaction }) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
  });

export const filesIn = (name) => transact(name, "readonly", (store) => store.getAll());
