// Gets an answer to the server, however long that takes. The server counts a resend once.

const KEPT = "unsent-answer";
const PATIENCE_MS = 8000;
const LONGEST_WAIT_MS = 4000;

export function unsent(url) {
  const kept = JSON.parse(sessionStorage.getItem(KEPT));
  return kept?.url === url ? kept.fields : null;
}

export async function deliver(url, fields, csrf, onDelay) {
  sessionStorage.setItem(KEPT, JSON.stringify({ url, fields }));
  const body = new URLSearchParams({ ...fields, csrf_token: csrf });
  const reply = await request(url, { method: "POST", body }, onDelay);
  // After a refused sign-in or token, the answer waits for the page to be loaded again.
  if (reply.status !== 400 && reply.status !== 401) sessionStorage.removeItem(KEPT);
  return reply;
}

export async function request(url, options, onDelay) {
  for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(url, { ...options, signal, headers: { "X-Table": "1" } });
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
