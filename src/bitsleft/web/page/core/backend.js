// What answers the page's requests: the server. The site has a file of its own in this one's place.

const UNREACHABLE = {
  kind: "unreachable",
  error: "The server does not answer. Is bitsleft serve still running?",
};

/** What only the site has. */
export const site = null;

/** Return {data} or {refusal}. The `options` are those of `fetch`. */
export async function replyTo(address, options) {
  try {
    const response = await fetch(`api/${address}`, options);
    const body = await response.json();
    return response.ok ? { data: body } : { refusal: body };
  } catch {
    return { refusal: UNREACHABLE };
  }
}
