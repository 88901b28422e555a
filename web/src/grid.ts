// Reports the pointer on a grid as (row, column). The element's box is the grid: it needs no element for each square.

import type { Fire } from "./protocol";

type Cell = [number, number];

function cellAt(grid: HTMLElement, pointer: PointerEvent): Cell {
  const box = grid.getBoundingClientRect();
  const along = (share: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  if (grid === pointer.target && grid.closest('[data-camera="found"] #camera-overlay')) {
    // It is in perspective. The browser undoes that for an offset.
    const [down, across] = [pointer.offsetY / grid.offsetHeight, pointer.offsetX / grid.offsetWidth];
    return [along(down, Number(grid.dataset.rows)), along(across, Number(grid.dataset.columns))];
  }
  return [
    along((pointer.clientY - box.top) / box.height, Number(grid.dataset.rows)),
    along((pointer.clientX - box.left) / box.width, Number(grid.dataset.columns)),
  ];
}

/** Every square after `from` on the way to `to`, so that a quick drag leaves no gaps. */
function between(from: Cell, to: Cell): Cell[] {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: 0 | 1, step: number) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps }, (_, i) => [along(0, i + 1), along(1, i + 1)]);
}

/** Gives a function to call when the page moves on, since the next one has none of these handlers. */
export function listenToGrids(fire: Fire): () => void {
  let drag: { grid: HTMLElement; handler: string; cell: Cell; pointer: number } | null = null;
  let hover: { handler: string; name: string; cell: Cell } | null = null;
  const nameOf = (grid: Element) => grid.getAttribute("name") ?? "";
  const nearest = (event: Event, selector: string) =>
    event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;

  function hoverOver(grid: HTMLElement | null, event: PointerEvent): void {
    const now = grid && { handler: grid.dataset.hover ?? "", name: nameOf(grid), cell: cellAt(grid, event) };
    if (JSON.stringify(now) === JSON.stringify(hover)) return;
    if (now) fire(now.handler, { phase: "hover", name: now.name, cell: now.cell }, true);
    else if (hover) fire(hover.handler, { phase: "hover", name: hover.name, cell: null }, true);
    hover = now;
  }

  document.addEventListener("pointerdown", (event) => {
    const grid = nearest(event, "[data-grid]");
    if (!grid || event.button !== 0 || !event.isPrimary) return;
    drag = { grid, handler: grid.dataset.grid ?? "", cell: cellAt(grid, event), pointer: event.pointerId };
    grid.setPointerCapture(event.pointerId);
    fire(drag.handler, { phase: "down", name: nameOf(grid), cell: drag.cell, shift: event.shiftKey });
  });
  document.addEventListener("pointermove", (event) => {
    if (!drag) return hoverOver(nearest(event, "[data-hover]"), event);
    if (drag.pointer !== event.pointerId || !drag.grid.isConnected) return;
    for (const cell of between(drag.cell, cellAt(drag.grid, event))) {
      drag.cell = cell;
      fire(drag.handler, { phase: "drag", name: nameOf(drag.grid), cell, shift: event.shiftKey });
    }
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    document.addEventListener(type, (event) => {
      if (drag?.pointer !== event.pointerId) return;
      fire(drag.handler, { phase: "up", name: nameOf(drag.grid), cell: drag.cell, shift: event.shiftKey });
      drag = null;
    });
  }
  document.documentElement.addEventListener("pointerleave", (event) => hoverOver(null, event));
  return () => (drag = hover = null);
}
