// Finds the mat in a camera's frame. The frame goes to one canvas that is never shown, read out or kept.

import { AR } from "js-aruco2";
import { blend, distance, fit, type Homography, type Point, project } from "./camera-fit";

/** From lab/robots/camera.py, in squares. A marker's place in the list is its number. */
export interface Layout {
  markers: { pin: Point; corners: Point[] }[];
  box: [left: number, top: number, width: number, height: number];
}

/** A part of the frame, whose width counts as 1. */
type Area = [left: number, top: number, right: number, bottom: number];

const EVERYWHERE: Area = [0, 0, Infinity, Infinity];
const MOST_PIXELS = 960 * 540; // Larger frames are shrunk to this.
const FEWEST_MARKERS = 4;
const WORST_ERROR = 0.25; // In marker widths. A card that is a little askew passes; two that are swapped do not.
const JITTER = 0.003; // In frame widths. Movements smaller than this are smoothed.

export class Finder {
  private readonly detector = new AR.Detector({ dictionaryName: "ARUCO_MIP_36h12", maxHammingDistance: 5 });
  private readonly canvas = document.createElement("canvas");
  private room: Uint8Array[] = [];
  /** Where to look next. Once the mat is found, that is only near it. */
  private area = EVERYWHERE;
  private last: Homography | undefined;

  constructor() {
    // Of two near outlines it would keep the larger, which on a dark floor is the white card and not its marker.
    this.detector.notTooNear = (outlines) => outlines;
  }

  /** Give the map from squares to the frame, whose width counts as 1; or else why there is none. */
  find(video: HTMLVideoElement, layout: Layout): Homography | "looking" | "misplaced" {
    const markers = this.markersIn(video, this.area, layout.markers.length);
    this.area = EVERYWHERE;
    if (markers.size < FEWEST_MARKERS) return "looking";
    const sightings = [...markers].flatMap(([id, corners]) =>
      corners.map((seen, i) => ({ pin: layout.markers[id].pin, offset: layout.markers[id].corners[i], seen })),
    );
    const { map, error } = fit(sightings);
    const markerWidth = [...markers.values()].reduce((sum, corners) => sum + width(corners), 0) / markers.size;
    if (!(error < WORST_ERROR * markerWidth)) return "misplaced";
    const pins = layout.markers.map(({ pin }) => project(map, pin));
    this.area = around(pins, 2.2 * markerWidth); // Room for the nearest card, and for the camera to move.
    const { last } = this;
    const still = last && layout.markers.every(({ pin }, i) => distance(project(last, pin), pins[i]) < JITTER);
    this.last = still ? blend(last, map, 0.25) : map;
    return this.last;
  }

  /** Find the markers in one area. A marker can be found twice, by both edges of its border: the outer one is kept. */
  private markersIn(video: HTMLVideoElement, area: Area, count: number): Map<number, Point[]> {
    const { canvas, detector } = this;
    const shrink = Math.min(1, Math.sqrt(MOST_PIXELS / (video.videoWidth * video.videoHeight)));
    const [across, down] = [Math.round(video.videoWidth * shrink), Math.round(video.videoHeight * shrink)];
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      this.room = [new Uint8Array(across * down), new Uint8Array(across * down)];
      detector.binary = new Int32Array((across + 2) * (down + 2)); // It would grow plain arrays, which are slower.
    }
    const [left, top, right, bottom] = area.map((at, i) =>
      Math.round(Math.max(0, Math.min(at * across, i % 2 ? down : across))),
    );
    const [wide, high] = [right - left, bottom - top];
    const found = new Map<number, Point[]>();
    if (!(wide > 0 && high > 0)) return found;
    const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    pen.drawImage(video, left / shrink, top / shrink, wide / shrink, high / shrink, 0, 0, wide, high);
    [detector.grey.data, detector.thres.data] = this.room.map((bytes) => bytes.subarray(0, wide * high));
    detector.dictionary.codeList.length = count; // Fewer near misses to try.
    for (const { id, corners } of detector.detect(pen.getImageData(0, 0, wide, high))) {
      const points = corners.map(({ x, y }): Point => [(left + x + 0.5) / across, (top + y + 0.5) / across]);
      if (id < count && width(points) > width(found.get(id) ?? [])) found.set(id, points);
    }
    return found;
  }
}

/** The area that holds some points, with a margin. */
function around(points: Point[], margin: number): Area {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin];
}

const width = (corners: Point[]) => corners.reduce((sum, one, i) => sum + distance(one, corners[(i + 1) % 4]), 0) / 4;
