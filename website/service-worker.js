// Keeps one whole version of the site, for use offline. The build puts `SITE` before this text.
//
// Two versions never mix. The name of each file has a digest of its content, the page that names
// them is part of this script, and the script takes over only once it has them all.

const base = registration.scope;
const keptFiles = () => caches.open(`bitsleft ${base}`);
const pathOf = (address) => address.slice(base.length).split(/[?#]/)[0];

async function keepAll() {
  const kept = await keptFiles();
  // Not by `match`, for which WebKit reads each whole file into the tab's memory.
  const present = new Set((await kept.keys()).map(({ url }) => pathOf(url)));
  const keep = async ([path, integrity]) => {
    if (present.has(path)) return;
    await kept.put(path, await fetch(path, { integrity }));
  };
  await Promise.all(Object.entries(SITE.offline).map(keep));
}

/** Drop the files of older versions, unless another tab may be running one, or fetching a newer. */
async function tidy() {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(base)).length > 1) return;
  const kept = await keptFiles();
  for (const { url } of await kept.keys()) {
    const isOurs = pathOf(url) in SITE.offline || SITE.optional.includes(pathOf(url));
    if (!isOurs && !registration.installing && !registration.waiting) await kept.delete(url);
  }
}

async function keptOrFetched(request) {
  const kept = await (await keptFiles()).match(request.url);
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

/** A page says which version it is, and hears which this is, and whether all of it is kept. */
async function answer({ data: version, source: page }) {
  // Another site of the same origin may have emptied the cache.
  const kept = await keepAll().then(
    () => true,
    () => false,
  );
  page.postMessage({ kept, outdated: version !== SITE.version });
  if (version === SITE.version) await tidy();
}

/** The pictures that another app has shared. They wait in memory, until the page asks for them. */
const shared = [];

async function receive(request) {
  const form = await request.formData();
  const pictures = form.getAll("pictures").filter((file) => file.size);
  shared.splice(0, shared.length, ...pictures);
  const query = pictures.length ? { view: "screenshot" } : { shared: form.get("shared") ?? "" };
  return Response.redirect(`${base}#${new URLSearchParams(query)}`, 303);
}

addEventListener("message", (event) => {
  if (event.data === "pictures") event.ports[0].postMessage(shared.splice(0));
  else event.waitUntil(answer(event));
});

addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (!url.startsWith(base)) return;
  // So the game in an address, or what another app shares, never reaches the host.
  if (method === "POST") return event.respondWith(receive(event.request));
  const name = pathOf(url) || "index.html";
  if (!Object.hasOwn(SITE.top, name)) return event.respondWith(keptOrFetched(event.request));
  const type = name.endsWith(".html") ? "text/html; charset=utf-8" : "application/json";
  event.respondWith(new Response(SITE.top[name], { headers: { "Content-Type": type } }));
});
