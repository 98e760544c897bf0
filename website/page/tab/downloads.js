// The site's large files. A file's name has a digest of its content, so a kept copy is never stale.
//
// The build zips each, since a plain host may compress nothing. Once used, it is kept unzipped.

/** The service worker keeps its files in the same place. Several sites may share one origin. */
const keptFiles = (base) => caches.open(`bitsleft ${base}`);
const UNZIPPED = "Unzipped";

export class DownloadError extends Error {
  name = "DownloadError";
}

/** Return the response that is kept under a path, if there is one and the browser allows it. */
async function kept(base, path) {
  try {
    return await (await keptFiles(base)).match(base + path);
  } catch {}
}

/** Keep a file if the browser will. If not, it is had afresh on each visit. */
async function keep(base, path, content) {
  try {
    const response = new Response(content, { headers: { [UNZIPPED]: "1" } });
    await (await keptFiles(base)).put(base + path, response);
  } catch {}
}

/** Return a file's bytes, and tell `hear` of any bytes from the network, beginning with 0. */
export async function download(base, { path }, hear = () => {}, signal = null) {
  const copy = await kept(base, path);
  try {
    if (copy?.headers.has(UNZIPPED)) return await copy.arrayBuffer();
    const zipped = copy?.body ?? (await fetched(base + path, hear, signal));
    // This checks a checksum too, so a file that is cut short, or a login page, is never kept.
    const unzipped = zipped.pipeThrough(new DecompressionStream("gzip"));
    const content = await new Response(unzipped).arrayBuffer();
    await keep(base, path, content);
    return content;
  } catch {
    throw new DownloadError(path);
  }
}

async function fetched(address, hear, signal) {
  hear(0);
  const counter = new TransformStream({
    transform(chunk, next) {
      hear(chunk.length);
      next.enqueue(chunk);
    },
  });
  return (await fetch(address, { signal })).body.pipeThrough(counter);
}
