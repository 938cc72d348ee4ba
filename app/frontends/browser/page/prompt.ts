// The command line, with its history and completion.
import { button, byId, recall, remember } from "./dom";
import type { Program } from "./program";

const [MOST_HISTORY, LONGEST_REMEMBERED, MOST_COMPLETIONS] = [500, 4000, 40];

const input = byId("command", HTMLTextAreaElement);
const list = byId("completions", HTMLElement);

/** While an input method is composing, Enter and the arrows are its own. Safari says so only by the key code. */
// eslint-disable-next-line @typescript-eslint/no-deprecated
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

const storedHistory = (): string[] => JSON.parse(recall("localStorage", "history") ?? "[]") as string[];

export class Prompt {
  private history = storedHistory();
  private place = this.history.length;
  private draft = "";
  private offer = { before: "", words: [] as string[], after: "", chosen: -1 };

  constructor(private readonly program: Program) {
    input.onkeydown = (event) => this.onKey(event);
    input.oninput = () => this.suggest();
    byId("prompt", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.enter();
    };
  }

  private onKey(event: KeyboardEvent): void {
    if (isComposing(event) || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "Enter") this.enter();
    else if (event.key === "Tab" && input.value.trim() !== "" && list.dataset.dismissed !== "yes")
      this.program.later(() => this.complete());
    else if (event.key === "ArrowUp" && !input.value.slice(0, input.selectionStart).includes("\n")) this.recallLine(-1);
    else if (event.key === "ArrowDown" && !input.value.slice(input.selectionEnd).includes("\n")) this.recallLine(1);
    else if (event.key === "Escape") this.dismiss("yes");
    else return;
    event.preventDefault();
  }

  /** After Escape, Tab moves the focus on. */
  private dismiss(isForGood: "yes" | "no"): void {
    this.offer = { before: "", words: [], after: "", chosen: -1 };
    list.replaceChildren();
    list.dataset.dismissed = isForGood;
  }

  private setLine(before: string, after = ""): void {
    input.value = before + after;
    input.setSelectionRange(before.length, before.length);
    this.fitLine();
  }

  private fitLine(): void {
    input.style.height = "auto";
    input.style.height = `${input.scrollHeight}px`;
  }

  private enter(): void {
    const line = input.value;
    this.setLine("");
    this.dismiss("no");
    if (line.trim() === "") {
      this.program.act("enter");
      return;
    }
    if (line !== this.history.at(-1)) {
      this.history.push(line);
      if (line.length <= LONGEST_REMEMBERED)
        remember("localStorage", "history", JSON.stringify([...storedHistory(), line].slice(-MOST_HISTORY)));
    }
    this.place = this.history.length;
    this.program.submit(line);
  }

  private recallLine(direction: number): void {
    if (this.place === this.history.length) this.draft = input.value;
    this.place = Math.min(Math.max(this.place + direction, 0), this.history.length);
    this.setLine(this.history[this.place] ?? this.draft);
    this.dismiss("no");
  }

  private suggest(): void {
    this.fitLine();
    this.dismiss("no");
    this.program.later(() => this.findWords(), "complete");
  }

  private findWords(): void {
    const typed = input.value.slice(0, input.selectionStart);
    if (typed.trim() === "" || typed.includes("\n") || typed.length > LONGEST_REMEMBERED) return;
    this.offer = { ...this.program.ask("complete", typed), after: input.value.slice(input.selectionEnd), chosen: -1 };
    list.replaceChildren(
      ...this.offer.words.slice(0, MOST_COMPLETIONS).map((word) =>
        Object.assign(
          button(word, () => this.accept(word)),
          { tabIndex: -1 },
        ),
      ),
    );
  }

  private accept(word: string): void {
    this.setLine(this.offer.before + word + (/[=/]$/.test(word) ? "" : " "), this.offer.after);
    input.focus();
    this.suggest();
  }

  /** One word is taken at once. With several, Tab goes through them. */
  private complete(): void {
    if (this.offer.chosen < 0) this.findWords();
    const { offer } = this;
    offer.chosen = (offer.chosen + 1) % Math.min(offer.words.length, MOST_COMPLETIONS);
    const word = offer.words[offer.chosen];
    if (word === undefined) offer.chosen = -1;
    else if (offer.words.length === 1) this.accept(word);
    else this.setLine(offer.before + word, offer.after);
    [...list.children].forEach((child, i) => child.classList.toggle("chosen", i === this.offer.chosen));
    list.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }
}
