// Forwards what the pupil does to the handlers that the markup names.

import { readFile } from "./files";
import { inUse } from "./patch";
import type { Fire, LabEvent } from "./protocol";

/** Listen for an event on or inside any element that has `data-NAME`. */
function on<Type extends keyof DocumentEventMap>(
  type: Type,
  name: string,
  react: (handler: string, element: HTMLElement, event: DocumentEventMap[Type]) => void,
): void {
  const listener = (event: DocumentEventMap[Type]) => {
    const element = event.target instanceof Element && event.target.closest<HTMLElement>(`[data-${name}]`);
    if (element) react(element.getAttribute(`data-${name}`) ?? "", element, event);
  };
  document.addEventListener(type, listener, true);
}

function describe(element: HTMLElement): LabEvent {
  const field = element as HTMLInputElement;
  return {
    value: element.dataset.value ?? String(field.value ?? ""),
    name: element.getAttribute("name") ?? "",
    checked: element instanceof HTMLDetailsElement ? element.open : Boolean(field.checked),
  };
}

function watchFields(): void {
  const mark = (type: string, used: (target: Element) => boolean) =>
    document.addEventListener(
      type,
      ({ target }) => {
        if (target instanceof Element) used(target) ? inUse.add(target) : inUse.delete(target);
      },
      true,
    );
  mark("input", () => true);
  mark("change", () => false);
  mark("focusout", () => false);
  // A slider dragged back to where it began sends no change.
  document.addEventListener("pointerup", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "range") setTimeout(() => inUse.delete(target));
  });
}

/** By the second click of a double click, or a held key's repeat, another button may have taken the first one's place. */
function dropRepeat(event: MouseEvent | KeyboardEvent): void {
  const isRepeat = event instanceof KeyboardEvent ? event.repeat && event.key === "Enter" : event.detail > 1;
  if (isRepeat && (event.target as Element).closest("button, a, summary")?.closest("[data-once]")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function listen(fire: Fire, say: (text: string) => void): void {
  addEventListener("click", dropRepeat, true);
  addEventListener("keydown", dropRepeat, true);
  watchFields();
  const fireFile = (handler: string, element: HTMLElement, file: File) =>
    readFile(file).then(
      (sent) => fire(handler, { name: describe(element).name, file: sent }),
      (error: Error) => say(error.message),
    );
  const submit = (handler: string, form: HTMLFormElement, button?: HTMLButtonElement) => {
    if (!form.reportValidity()) return;
    for (const field of form.elements) inUse.delete(field);
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    fire(handler, { ...describe(button ?? form), fields });
  };

  // A press on a button first ends any typing. Python may refuse that, and must then know to hold the press back.
  let endsTyping = false;
  for (const type of ["mousedown", "keydown"]) document.addEventListener(type, () => (endsTyping = false), true);
  document.addEventListener("change", ({ target }) => (endsTyping = target !== document.activeElement), true);

  on("click", "click", (handler, element, event) => {
    if (element.getAttribute("aria-disabled") === "true") return;
    fire(handler, { ...describe(element), shift: event.shiftKey, ends_typing: endsTyping });
  });
  on("click", "focus", (id, _, event) => {
    event.preventDefault();
    document.getElementById(id)?.focus();
  });
  on("input", "input", (handler, _, { target }) => fire(handler, describe(target as HTMLElement), true));
  on("change", "change", (handler, _, { target }) => fire(handler, describe(target as HTMLElement)));
  on("toggle", "toggle", (handler, element, { target }) => target === element && fire(handler, describe(element)));
  on("cancel", "cancel", (handler, element, event) => {
    if (event.target !== element) return;
    event.preventDefault();
    fire(handler, {});
  });
  // A sandboxed frame sends no submit event, but it does send the click on the form's button, for Enter too.
  on("click", "submit", (handler, form, event) => {
    const button = (event.target as Element).closest("button");
    if (button?.type !== "submit") return;
    event.preventDefault();
    if (!button.dataset.click) submit(handler, form as HTMLFormElement, button);
  });
  on("submit", "submit", (handler, form, event) => {
    event.preventDefault();
    submit(handler, form as HTMLFormElement);
  });
  on("keydown", "key", (handler, element, event) => {
    const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const wanted = element.dataset.keys?.split(" ").includes(key);
    if (!wanted || event.target !== element || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    fire(handler, { name: describe(element).name, value: key, shift: event.shiftKey }, event.repeat);
  });
  // A clicker's keys must work wherever the focus is, unless what has it needs that key.
  document.addEventListener("keydown", (event) => {
    const element = document.querySelector<HTMLElement>("[data-page-key]");
    const key = event.key === " " ? "Space" : event.key;
    const needsIt = key.startsWith("Page")
      ? "dialog"
      : `dialog, input, select, textarea${key === "Space" ? ", button, summary" : ""}`;
    if (!element?.dataset.keys?.split(" ").includes(key) || (event.target as Element).closest(needsIt)) return;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) fire(element.dataset.pageKey ?? "", { value: key });
  });
  on("click", "full-screen", async () => {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    } catch {
      say("This browser will not fill the screen from here. Try its own menu, or F11.");
    }
  });
  on("change", "file", (handler, element) => {
    const input = element as HTMLInputElement;
    const file = input.files?.[0];
    if (file) fireFile(handler, input, file).then(() => (input.value = "")); // So that it can be chosen again.
  });
  const fireCarried = (handler: string, element: HTMLElement, carried: DataTransfer | null) => {
    const text = carried?.getData("text/plain");
    const file = carried?.files[0];
    // Cells copied from a spreadsheet come as text and as a picture of the text.
    if (file && !(text && carried?.types.includes("text/html"))) fireFile(handler, element, file);
    else if (text) fire(handler, { name: describe(element).name, value: text });
  };
  document.addEventListener("paste", (event) => {
    // With nothing to type into, browsers aim a paste at the body, not at what has the focus.
    const focused = document.activeElement;
    const element = focused?.closest<HTMLElement>("[data-paste]");
    if (!element || (focused !== element && focused?.matches("input, textarea, [contenteditable]"))) return;
    event.preventDefault();
    fireCarried(element.dataset.paste ?? "", element, event.clipboardData);
  });
  on("drop", "drop", (handler, element, event) => {
    event.preventDefault();
    fireCarried(handler, element, event.dataTransfer);
  });
  // A file dropped anywhere else would take the browser away from the lab.
  for (const type of ["dragover", "drop"] as const) {
    document.addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
  on("dragover", "drop", (_, __, event) => event.preventDefault());
}
