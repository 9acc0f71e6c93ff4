// Gets an answer to the server, however long that takes. The server counts a resend once.

// An exam's answers outlive the tab: any page of the same person sends them.
export const KEPT = `unsent-steps:${document.body.dataset.person}`;
const storeFor = (url) => (url.includes("/attempts/") ? localStorage : sessionStorage);
const PATIENCE_MS = 8000;
const LONGEST_WAIT_MS = 4000;

const numbered = (url) => url.match(/^(.*\/)(\d+)$/).slice(1);

export const stepAfter = (url) => url.replace(/\d+$/, (step) => Number(step) + 1);

// `responses` answer the step at `url` and those after it.
export function keep(url, responses) {
  storeFor(url).setItem(KEPT, JSON.stringify({ url, responses }));
}

// Those that the server had not got when the page was left.
export function unsent(url) {
  const kept = JSON.parse(storeFor(url).getItem(KEPT));
  if (!kept) return [];
  const [[sitting, step], [keptSitting, first]] = [numbered(url), numbered(kept.url)];
  return sitting === keptSitting && step - first >= 0 ? kept.responses.slice(step - first) : [];
}

export async function deliver(url, fields, csrf, onDelay) {
  const body = new URLSearchParams({ ...fields, csrf_token: csrf });
  const reply = await request(url, { method: "POST", body }, onDelay);
  // After a refused sign-in or token, the answer waits for the page to be loaded again.
  if (reply.status !== 400 && reply.status !== 401) storeFor(url).removeItem(KEPT);
  return reply;
}

export async function request(url, options, onDelay) {
  for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(url, { ...options, signal, headers: { "X-Table": "1" } });
      if (!response.headers.has("X-Trainer")) throw new Error("Something else has answered.");
      const { status, redirected, url: landed } = response;
      const text = await response.text();
      if (status < 500) return { status, text, elsewhere: redirected && landed };
      onDelay(response.headers.get("Content-Type")?.startsWith("text/plain") ? text : null);
    } catch {
      onDelay(null);
    }
    await new Promise((resume) => setTimeout(resume, wait));
  }
}
