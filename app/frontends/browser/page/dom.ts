import type { Choice } from "./protocol";

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** Strings become text nodes, so nothing that a user wrote is ever read as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, label);
}

export function choiceButtons(choices: Choice[], run: (command: string) => void): HTMLButtonElement[] {
  return choices.map((choice) => button(choice.label, () => run(choice.command)));
}

/** What stands between backticks is something to type. */
export function withCode(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((piece, i) => (i % 2 === 1 ? make("code", {}, piece) : piece));
}

/** Fills an element again only if `data` has changed, and keeps the keyboard's focus at the same place in it. */
export function refill(parent: HTMLElement, data: unknown, children: () => Node[]): void {
  const signature = JSON.stringify(data);
  if (signatures.get(parent) === signature) return;
  signatures.set(parent, signature);
  const place = [...parent.children].findIndex((child) => child.contains(document.activeElement));
  parent.replaceChildren(...children());
  const heir = parent.children[Math.min(place, parent.children.length - 1)] ?? byId("picture", HTMLElement);
  if (place >= 0 && heir instanceof HTMLElement) heir.focus();
}

const signatures = new WeakMap<HTMLElement, string>();

export function download(name: string, part: BlobPart): void {
  const href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** A browser may forbid storage, or have it full. The page then works on without it. */
export function recall(storage: "localStorage" | "sessionStorage", key: string): string | null {
  try {
    return window[storage].getItem(`hashscope ${key}`);
  } catch {
    return null;
  }
}

export function remember(storage: "localStorage" | "sessionStorage", key: string, value: string): void {
  try {
    window[storage].setItem(`hashscope ${key}`, value);
  } catch {
    // See `recall`.
  }
}
