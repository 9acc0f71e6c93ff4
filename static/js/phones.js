// The page stays on a projector all day, so it follows the laptop's address.
const EVERY_MS = 5000;
const addressOn = (page) => page.querySelector("[data-address]")?.dataset.address;

setInterval(async () => {
  // Without the cookie, so that asking does not keep an idle sign-in alive.
  const html = await fetch(location.href, { credentials: "omit" }).then((reply) => reply.text(), () => "");
  const latest = addressOn(new DOMParser().parseFromString(html, "text/html"));
  if (latest !== undefined && latest !== addressOn(document)) location.reload();
}, EVERY_MS);
