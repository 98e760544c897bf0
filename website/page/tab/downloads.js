// The site's large files. A file's name has a digest of its content, so a kept copy is never stale.

/** The service worker keeps its files in the same place. Several sites may share one origin. */
const keptFiles = (base) => caches.open(`bitsleft ${base}`);

export class DownloadError extends Error {}

/** Return the response that is kept under a path, if there is one and the browser allows it. */
export async function kept(base, path) {
  try {
    return await (await keptFiles(base)).match(base + path);
  } catch {}
}

/** Keep a file if the browser will. If not, it is had afresh on each visit. */
export async function keep(base, path, content) {
  try {
    await (await keptFiles(base)).put(base + path, new Response(content));
  } catch {}
}

/** Return a file's content, and tell `hear` of the bytes as they come from the network. */
export async function download(base, { path, bytes }, hear = () => {}) {
  const copy = await kept(base, path);
  if (copy) return copy.blob();
  hear(0);
  const content = await fetched(base + path, hear).catch(() => null);
  // A network that wants a login sends its own page in place of any file.
  if (content?.size !== bytes) throw new DownloadError(path);
  await keep(base, path, content);
  return content;
}

/** The files are compressed by the build, since a plain host may compress nothing. */
export function unzipped(content, type = "application/octet-stream") {
  const stream = content.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function fetched(address, hear) {
  const counter = new TransformStream({
    transform(chunk, next) {
      hear(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response((await fetch(address)).body.pipeThrough(counter)).blob();
}
