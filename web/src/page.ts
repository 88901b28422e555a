// The page's script: joins the lab's worker to the screen, the address bar and storage.

import { Hub } from "./bluetooth";
import { listenToCamera, tendCamera } from "./camera";
import { ClassLine } from "./class-line";
import { tendEditors } from "./editor";
import { copy, download, printPage } from "./effects";
import { listen } from "./events";
import { listenToGrids } from "./grid";
import { Lab } from "./lab";
import { noteDetails, patch } from "./patch";
import type { Effect, Fire, LabEvent, Message, Reply } from "./protocol";
import { Runner } from "./runner";
import { Shelf } from "./storage";
import { lastVisit, noteVisit } from "./visit";

const html = document.documentElement;
const byId = (id: string) => document.getElementById(id) as HTMLElement;
const lab = new Lab(show);
const shelf = new Shelf((message) => lab.send(message));
const runner = new Runner();
const classLine = new ClassLine((message) => lab.send(message));
const hub = new Hub((news, data = "") => lab.send({ kind: "robot", news, data }));
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const say = (text: string) => lab.send({ kind: "say", text });

let visit = lastVisit();
let screen: string | null = null;
let isRefused = false;
/** The last button pressed on the still picture. */
let earlyPress: [string, LabEvent] | null = null;

const fire: Fire = (handler, event, latestOnly) => {
  if (screen !== null)
    lab.send({ kind: "event", screen, handler, event }, latestOnly ? handler + event.name : undefined);
  else if (window.event?.type === "click") earlyPress = [handler, event];
};

function note(id: string | null): void {
  for (const line of byId("starting").children) (line as HTMLElement).hidden = line.id !== id;
  byId("starting").hidden = id === null;
}

function routeOf(hash: string): string {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

function setAddress(route: string, replace: boolean): void {
  const address = `${location.href.split("#")[0]}#${route}`;
  try {
    history[replace || address === location.href ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // Some frames may not change their address. The lab moves on all the same, with no Back button.
  }
}

function setOptions(options: Record<string, string>): void {
  for (const name of ["theme", "text", "motion"]) {
    if (options[name] && html.dataset[name] !== options[name]) html.dataset[name] = options[name];
  }
}

/** As on a new page, the menu is shut and a screen reader starts from the top. */
function showMain(): void {
  scrollTo(0, 0);
  document.getElementById("menu")?.removeAttribute("open");
  document.getElementById("main")?.focus({ preventScroll: true });
}

function perform(effect: Effect): unknown {
  switch (effect.effect) {
    case "address":
      return setAddress(effect.route, effect.replace);
    case "focus":
      if (effect.id === "main") return showMain();
      return document.getElementById(effect.id)?.focus();
    case "copy":
      return copy(effect.text, say);
    case "download":
      return download(effect.name, effect.data);
    case "print":
      return printPage(effect.html, say);
    case "licences":
      return byId("licence-text").replaceChildren(byId("licences").textContent);
    case "run":
      return runner.run(effect.job, byId(effect.output), (value) => fire(effect.handler, { value }));
    case "robot":
      return hub.act(effect.act, effect.data);
    case "post":
      return classLine.post(effect);
    case "parting":
      classLine.parting = effect;
      return;
    case "read":
      return shelf.read(effect.folder);
    case "drop-released":
      return shelf.dropReleased(effect.keys);
    case "wake":
      return classLine.wakeAfter(effect.seconds);
    case "end-runner":
      return runner.end(null);
  }
}

function show(reply: Reply, upToDate: boolean): void {
  shelf.watch(reply.owner);
  if (reply.store) shelf.write(reply.store);
  visit = { owner: reply.owner, options: reply.options };
  for (const fault of reply.faults) console.error(fault);
  const first = screen === null;
  const moved = !first && html.dataset.route !== reply.route;
  screen = reply.screen;
  isRefused = reply.refused;
  setOptions(reply.options);
  patch(byId("lab"), reply.parts, reply.gone, upToDate);
  tendCamera();
  if (tendEditors(fire, upToDate) && (first || moved)) runner.warmUp();
  if (document.title !== reply.title) document.title = reply.title;
  html.toggleAttribute("data-ticking", reply.busy);
  if (first || moved) html.dataset.route = reply.route;
  if (moved) {
    forgetGrids();
    showMain();
  }
  for (const effect of reply.effects) perform(effect);
  if (first) {
    note(null);
    byId("lab").removeAttribute("aria-busy");
    performance.mark("ready");
    if (earlyPress && screen === byId("lab").dataset.still) fire(...earlyPress);
  }
}

/** The page is hidden, and nothing more of it may ever run. */
function mayClose(): void {
  shelf.leaveNote();
  noteVisit(visit);
  classLine.sendParting();
  lab.send({ kind: "hidden" }, "hidden");
}

function start(): void {
  noteDetails(byId("lab"));
  // A file's folder can hold a pupil's name, and a query can hold a learning platform's keys: links carry neither.
  const served = location.protocol.startsWith("http");
  const address = served ? location.href.split(/[?#]/)[0] : "mazepup.html";
  const { owner } = visit;
  const first = { route: routeOf(location.hash), address, owner, reducedMotion: lessMotion.matches };
  const hasClass = served && "class" in html.dataset;
  const message = shelf.start(owner).then((found): Message => ({ kind: "start", ...first, hasClass, ...found }));
  lab.start(message, (why) => {
    console.error(why);
    note(screen === null ? "cannot-start" : "stopped");
  });
  addEventListener("hashchange", () => lab.send({ kind: "route", route: routeOf(location.hash) }));
}

note("waking");
setOptions(visit.options); // At once, so that a dark page does not flash white.
listen(fire, say);
const forgetGrids = listenToGrids(fire);
listenToCamera();
document.addEventListener("click", (event) => {
  // Inside some frames, the browser would take "#maze" to mean a part of the page outside.
  const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const route = routeOf(link.getAttribute("href") ?? "");
  setAddress(route, false);
  lab.send({ kind: "route", route });
});
lessMotion.addEventListener("change", () => lab.send({ kind: "device", reducedMotion: lessMotion.matches }));
document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && !document.querySelector("dialog") && document.querySelector("#menu[open]");
  if (!menu) return;
  menu.removeAttribute("open");
  menu.querySelector("summary")?.focus();
});
document.addEventListener("visibilitychange", () => document.hidden && mayClose());
addEventListener("pagehide", mayClose);
// Back can bring the page back just as it was left, however long ago that was.
addEventListener("pageshow", ({ persisted }) => persisted && lab.send({ kind: "returned" }));
// Heavy work is kept a moment after the last press, and refused work never. The browser asks before it leaves either.
addEventListener("beforeunload", (event) => {
  if (!shelf.leaveNote() || "unkept" in html.dataset || isRefused) event.preventDefault();
});
start(); // The browser has yet to read most of the file, and Python takes each asset as it comes.
