// The page's own words in the visitor's language. The C program translates the rest.
import { byId, recall, remember } from "./dom";

/** For each language's code, its locale's tag and its messages. */
type Catalogues = Record<string, { tag: string; messages: Record<string, string> } | undefined>;

const catalogues = JSON.parse(byId("catalogues", HTMLScriptElement).text) as Catalogues;
/** Each puts one text or label of the page into the language in use. */
const translators: (() => void)[] = [];
let inUse = "en";

/** Translates the text, and puts the values in place of each %s, or of %1$s, %2$s and so on. */
export function _(text: string, ...values: (string | number)[]): string {
  let next = 0;
  return (catalogues[inUse]?.messages[text] ?? text).replace(/%(?:(\d)\$)?s/g, (_directive, place?: string) =>
    String(values[place === undefined ? next++ : Number(place) - 1]),
  );
}

function findTexts(parent: Node): void {
  for (const node of parent.childNodes) {
    const text = node.nodeValue ?? "";
    if (node instanceof Text && /[a-z]/.test(text)) translators.push(() => (node.nodeValue = _(text)));
    if (!(node instanceof HTMLElement) || node.matches("script, noscript")) continue;
    for (const name of node.translate ? ["aria-label", "placeholder"] : ["placeholder"]) {
      const label = node.getAttribute(name);
      if (label !== null) translators.push(() => node.setAttribute(name, _(label)));
    }
    if (node.translate) findTexts(node instanceof HTMLTemplateElement ? node.content : node);
  }
}

function use(code: string): void {
  inUse = code;
  document.documentElement.lang = catalogues[code]?.tag ?? "en";
  for (const translate of translators) translate();
}

/** Starts in the language that the visitor last chose here, or else in the first of the browser's that there is. */
export function startLanguage(): void {
  const wanted = [recall("localStorage", "language") ?? "", ...navigator.languages];
  const codes = wanted.map((tag) => tag.replace(/-.*/, "").toLowerCase());
  findTexts(document.body);
  use(codes.find((code) => code === "en" || Object.hasOwn(catalogues, code)) ?? "en");
}

export const languageInUse = (): string => inUse;

/** Follows the program after a `lang` command. */
export function followLanguage(code: string): void {
  if (code === inUse) return;
  remember("localStorage", "language", code);
  use(code);
}
