// Small helpers for the document.

/** The element of index.html that has this id. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} with the id ${id}`);
  return found;
}

export const input = (id: string): HTMLInputElement => byId(id, HTMLInputElement);

export function onClick(id: string, handle: () => void): void {
  byId(id, HTMLButtonElement).addEventListener("click", handle);
}

/** Leaves text that is already right, which a screen reader would otherwise announce again. */
export function setText(id: string, text: string): void {
  const target = byId(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** A new element. A child that is a string stays text. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function context2d(canvas: HTMLCanvasElement, willReadFrequently = false): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently });
  if (!context) throw new Error(`this browser has no room for a canvas of ${canvas.width} × ${canvas.height} pixels`);
  return context;
}

/** The context of a new canvas that is not in the document, and whose pixels are quick to read. */
export function offscreen(width: number, height: number): CanvasRenderingContext2D {
  return context2d(element("canvas", { width, height }), true);
}
