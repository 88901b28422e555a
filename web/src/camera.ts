// Runs the camera, and lays the board that Python drew onto the mat. lab/robots/camera.py has the markup.

import { Finder, type Layout } from "./camera-finder";
import { blend, closeUp, compose, type Homography, project, scaleThenMove } from "./camera-fit";

type Trouble = "insecure" | "missing" | "refused" | "broken";
type State = "off" | "starting" | "looking" | "misplaced" | "found" | Trouble;

const HOLD = 700; // Milliseconds for which the board stays on the mat while a hand passes over the markers.
const SLOW = 80; // Milliseconds. A phone that takes longer over a frame rests, to keep up with taps and the robot.
const TROUBLES: Record<string, Trouble> = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};

const html = document.documentElement;
const part = (name: string) => document.getElementById(`camera-${name}`);

let state: State = "off";
let attempt = 0; // Counts starts and stops, so that a camera which opens too late is shut again.
let stream: MediaStream | undefined;
let video: HTMLVideoElement | undefined;
let cameras: string[] = [];
let transform = "";
let zoom = scaleThenMove(1, 0, 0);

/** Call after each patch, which knows nothing of the camera. Once its board has gone, the camera stops. */
export function tendCamera(): void {
  const [film, overlay, words] = [part("film"), part("overlay"), part("words")];
  if (!film || !overlay || !words) {
    if (state !== "off") stop("off");
    return;
  }
  if (state === "off" && !words.textContent) return;
  if (video && video.parentNode !== film) film.append(video);
  if (video?.paused) video.play().catch(() => {}); // Moving a video pauses it. Stopping rejects this.
  overlay.style.transform = state === "found" ? transform : "";
  if (video) video.style.transform = state === "found" ? asCss(zoom) : "";
  const said = JSON.parse(words.dataset.words ?? "{}")[state];
  if (words.textContent !== said) words.textContent = said;
}

function become(next: State): void {
  state = next;
  if (html.dataset.camera !== next) html.dataset.camera = next;
  tendCamera();
}

function stop(why: "off" | "starting" | Trouble): void {
  const hadFocus = document.activeElement?.matches("[data-camera-do]");
  attempt++;
  for (const track of stream?.getTracks() ?? []) track.stop();
  video?.remove();
  stream = video = undefined;
  delete html.dataset.filming;
  become(why);
  if (hadFocus) part("start")?.focus({ preventScroll: true });
}

async function start(which: MediaTrackConstraints): Promise<void> {
  if (!navigator.mediaDevices) return stop("insecure");
  stop("starting");
  const mine = attempt;
  try {
    const opened = await navigator.mediaDevices.getUserMedia({ video: { ...which, width: 1280, height: 720 } });
    if (mine !== attempt) return opened.getVideoTracks()[0].stop();
    stream = opened;
    stream.getVideoTracks()[0].addEventListener("ended", () => mine === attempt && stop("broken"));
    const devices = await navigator.mediaDevices.enumerateDevices();
    if (mine !== attempt) return;
    cameras = devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
    video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, srcObject: stream });
    video.setAttribute("aria-hidden", "true");
    const hadFocus = document.activeElement === part("start");
    html.dataset.filming = cameras.length > 1 ? "one-of-several" : "only";
    become("looking");
    if (hadFocus) part("stop")?.focus({ preventScroll: true });
    watch(video);
  } catch (error) {
    if (mine === attempt) stop(TROUBLES[(error as Error).name] ?? "broken");
  }
}

function watch(film: HTMLVideoElement): void {
  const finder = new Finder();
  const nextFrame = film.requestVideoFrameCallback?.bind(film) ?? requestAnimationFrame;
  let foundAt = -HOLD;
  let restUntil = 0;
  const look = () => {
    if (film !== video) return;
    nextFrame(look);
    const began = performance.now();
    if (!film.videoWidth || began < restUntil) return;
    const layout: Layout = JSON.parse(part("stage")?.dataset.layout ?? "");
    const found = finder.find(film, layout);
    const took = performance.now() - began;
    if (took > SLOW) restUntil = began + 1.5 * took;
    if (typeof found !== "string") {
      foundAt = performance.now();
      html.dataset.camera = "found"; // First, because it changes the overlay's size.
      place(found, layout, film);
      become("found");
    } else if (performance.now() - foundAt > HOLD) become(found);
  };
  nextFrame(look);
}

/** From the overlay's pixels to squares, to the frame, and then to where the frame is shown, closed in on the mat. */
function place(map: Homography, { box, markers }: Layout, film: HTMLVideoElement): void {
  const [across, down] = [film.clientWidth, film.clientHeight];
  const shape = film.videoWidth / film.videoHeight;
  const shown = Math.min(across, down * shape);
  const toFilm = compose(scaleThenMove(shown, (across - shown) / 2, (down - shown / shape) / 2), map);
  const outline = markers.map(({ pin }) => project(toFilm, pin));
  const wanted = closeUp(outline, [across, down], [shown, shown / shape]);
  zoom = state === "found" ? blend(zoom, wanted, 0.15) : wanted;
  const toSquares = scaleThenMove(box[2] / (part("overlay") as HTMLElement).offsetWidth, box[0], box[1]);
  transform = asCss(compose(zoom, compose(toFilm, toSquares)));
}

const asCss = (h: Homography) =>
  `matrix3d(${[h[0], h[3], 0, h[6], h[1], h[4], 0, h[7], 0, 0, 1, 0, h[2], h[5], 0, h[8]]})`;

export function listenToCamera(): void {
  document.addEventListener("click", ({ target }) => {
    const job = target instanceof Element && target.closest<HTMLElement>("[data-camera-do]")?.dataset.cameraDo;
    if (job === "start") start({ facingMode: "environment" });
    else if (job === "stop") stop("off");
    else if (job === "swap") {
      const now = cameras.indexOf(stream?.getVideoTracks()[0].getSettings().deviceId ?? "");
      start({ deviceId: { exact: cameras[(now + 1) % cameras.length] } });
    }
  });
  document.addEventListener("visibilitychange", () => document.hidden && stream && stop("off"));
}
