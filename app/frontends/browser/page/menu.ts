// The one dialog, which holds whichever menu is open.
import { byId, make } from "./dom";

const dialog = byId("menu", HTMLDialogElement);
const body = byId("menu-body", HTMLElement);

export function item(label: string, detail: string | null, choose: () => void): HTMLElement {
  const onclick = (): void => {
    dialog.close();
    byId("picture", HTMLElement).focus();
    choose();
  };
  return make("button", { className: "item", onclick }, make("b", {}, label), " ", make("span", {}, detail ?? ""));
}

/** It opens under the button that was pressed, where there is room. */
export function openMenu(opener: HTMLElement, ...contents: (Node | string)[]): void {
  dialog.ariaLabel = byId("menu-title", HTMLElement).textContent = opener.textContent;
  body.replaceChildren(...contents);
  if (!dialog.open) dialog.showModal();
  dialog.style.left = `${Math.max(Math.min(opener.offsetLeft, innerWidth - dialog.offsetWidth - 8), 0)}px`;
  body.querySelector<HTMLElement>("button, textarea")?.focus();
}

dialog.onclick = (event) => {
  if (event.target === dialog) dialog.close();
};

dialog.onkeydown = (event) => {
  if ((event.key !== "ArrowDown" && event.key !== "ArrowUp") || !(event.target instanceof HTMLButtonElement)) return;
  const buttons = [...body.querySelectorAll("button")];
  buttons.at((buttons.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)) % buttons.length)?.focus();
  event.preventDefault();
};
