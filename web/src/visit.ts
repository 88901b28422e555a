// Remembers whose tab this is, for a reload only. Any other way of arriving may be the next pupil.

const VISIT = "mazepup-visit";
const LONGEST_RELOAD = 60_000; // Milliseconds. A browser that reopens a closed tab calls that a reload too.

interface Visit {
  owner: string;
  options: Record<string, string>;
}

export function lastVisit(): Visit {
  try {
    const { left, ...visit } = JSON.parse(sessionStorage.getItem(VISIT) ?? "");
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (arrival?.type === "reload" && performance.timeOrigin - left < LONGEST_RELOAD) return visit;
  } catch {
    // There was none, or storage is blocked.
  }
  return { owner: "", options: {} };
}

export function noteVisit(visit: Visit): void {
  try {
    sessionStorage.setItem(VISIT, JSON.stringify({ ...visit, left: Date.now() }));
  } catch {
    // A reload will ask who is here.
  }
}
