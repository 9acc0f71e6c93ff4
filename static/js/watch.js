// At an exam's table: leaves for the paper as soon as the clock is stopped.

import { request } from "./delivery.js";

const POLL_MS = 5000;
const { poll, paper } = document.querySelector("script[data-poll]").dataset;

async function watch() {
  const { status, text } = await request(poll, null, () => {});
  if (status === 200 && JSON.parse(text).state !== "running") location.assign(paper);
  else setTimeout(watch, POLL_MS);
}

setTimeout(watch, POLL_MS);
