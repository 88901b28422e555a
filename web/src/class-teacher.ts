// The script of the teacher's page. It runs no Python: classroom/page/ draws what it shows.

import { openPage } from "./effects";
import { listen } from "./events";
import { patch } from "./patch";
import type { Fire } from "./protocol";

const EVERY = 750; // Milliseconds between looks.
const PATIENCE = 30_000;
const SAME_PRESS = 600; // Milliseconds after its answer in which the same press again is a slip of the finger.
const KEY = "mazepup-teacher";
const byId = (id: string) => document.getElementById(id) as HTMLElement;
const dialog = byId("question") as HTMLDialogElement;

/** A message fades, so that it does not stay over what is projected. */
function say(text: string): void {
  byId("answer").replaceChildren(...(text ? [text] : []));
  clearTimeout(fading);
  fading = setTimeout(() => byId("answer").replaceChildren(), 20_000);
}

let secret = "";
let asked = 0;
let latest = { what: "", press: "", until: 0 };
let fading: ReturnType<typeof setTimeout> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** The secret leaves the address bar at once, because this page goes on a projector. It lasts as long as the tab. */
function takeSecret(): void {
  if (location.hash.startsWith("#key=")) {
    secret = location.hash.slice("#key=".length);
    history.replaceState(null, "", location.pathname);
  }
  try {
    secret ||= sessionStorage.getItem(KEY) ?? "";
    sessionStorage.setItem(KEY, secret);
  } catch {
    // With storage blocked, a reload needs the link again.
  }
}

async function ask(path: string, sent?: object): Promise<Response> {
  const reply = await fetch(`teacher/${path}`, {
    headers: { Authorization: `Bearer ${secret}` },
    signal: AbortSignal.timeout(PATIENCE),
    ...(sent && { method: "POST", body: JSON.stringify(sent) }),
  }).catch(() => Promise.reject(new Error("The class server is not answering. Is mazepup class still running?")));
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

async function look(): Promise<void> {
  clearTimeout(timer);
  const mine = ++asked;
  if (document.hidden) return; // The server takes a page that it has sent as one that the teacher could see.
  try {
    const view = await (await ask(`view?route=${encodeURIComponent(location.hash.slice(1))}`)).text();
    if (mine !== asked) return;
    patch(byId("lab"), { "": view }, [], true);
    byId("lost").hidden = true;
  } catch (error) {
    if (mine !== asked) return;
    const { message } = error as Error;
    if (byId("lost").textContent !== message) byId("lost").textContent = message;
    byId("lost").hidden = false;
  }
  timer = setTimeout(look, EVERY);
}

async function save(path: string, download: string): Promise<void> {
  const href = URL.createObjectURL(await (await ask(path)).blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** The server does each press only once, however often it is sent. */
async function act(request: object): Promise<{ say: string; go: string | null; dialog: string }> {
  const what = JSON.stringify(request);
  if (what !== latest.what || performance.now() > latest.until) {
    latest = { what, press: crypto.getRandomValues(new Uint32Array(3)).join("-"), until: Infinity };
  }
  const mine = latest;
  try {
    return await (await ask("act", { ...request, press: mine.press })).json();
  } finally {
    mine.until = performance.now() + SAME_PRESS;
  }
}

const fire: Fire = async (action, { name = "", value = "", fields }) => {
  try {
    say("");
    if (action === "save") return await save(value, name);
    if (action === "show") return openPage(await (await ask(value)).text(), say);
    if (action === "shut") return dialog.close();
    const done = await act({ action, route: location.hash.slice(1), value, ...fields });
    if (done.dialog) {
      dialog.innerHTML = done.dialog;
      dialog.showModal();
    }
    if (done.go !== null) history.pushState(null, "", `#${done.go}`);
    say(done.say);
    look();
  } catch (error) {
    say((error as Error).message);
  }
};

function follow(): void {
  takeSecret();
  say("");
  look();
}

document.body.dataset.once = "";
dialog.addEventListener("close", () => dialog.replaceChildren());
document.addEventListener("visibilitychange", look);
listen(fire, say);
addEventListener("hashchange", follow);
follow();
