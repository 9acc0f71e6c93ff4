// One request to the server. It gives the server's own decision, or throws the reason for none.

const PATIENCE_MS = 8000;
const { owner, holder } = document.body.dataset;

// `kind` is "offline", "not-saved" or "signed-out"; `said` is the server's sentence, if it gave one.
export class Trouble extends Error {
  constructor(kind, said) {
    super(kind);
    Object.assign(this, { kind, said });
  }
}

// For a `catch`: a fault in a script must not pass for a bad connection.
export function troubleIn(error) {
  if (error instanceof Trouble) return error;
  throw error;
}

async function once(url, fields, headers) {
  const options = { signal: AbortSignal.timeout(PATIENCE_MS), headers: { "X-Table": "1", ...headers } };
  if (fields) {
    Object.assign(options, { method: "POST", body: new URLSearchParams(fields) });
    options.body.set("csrf_token", document.body.dataset.csrf);
  }
  const response = await fetch(url, options).catch(() => null);
  const text = await response?.text().catch(() => null);
  // A Wi-Fi's login page answers too.
  if (text == null || !response.headers.has("X-Trainer")) throw new Trouble("offline");
  const { ok, status, redirected } = response;
  const said = response.headers.get("Content-Type")?.startsWith("text/plain") ? text : undefined;
  if (status >= 500) throw new Trouble("not-saved", said);
  if (status === 401) throw new Trouble("signed-out", said);
  return { ok, status, text, elsewhere: redirected && response.url };
}

export function useToken(csrf) {
  document.body.dataset.csrf = csrf;
  for (const field of document.querySelectorAll("[name=csrf_token]")) field.value = csrf;
}

// With `fields` it is a POST. A new sign-in has a new token, which is taken only from the same person.
export async function ask(url, fields, headers) {
  const reply = await once(url, fields, headers);
  if (reply.status !== 400 || !fields) return reply;
  const now = await once(holder);
  const present = now.ok && JSON.parse(now.text);
  if (present.owner !== owner) throw new Trouble("signed-out");
  useToken(present.csrf);
  return once(url, fields, headers);
}
