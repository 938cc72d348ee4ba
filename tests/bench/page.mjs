// The page's size, its time to the first picture, and one piece of work beside the native program.
import { statSync } from "node:fs";
import { tmpdir } from "node:os";
import { launch, native, Visit } from "../web/visit.mjs";

const ROUNDS = 5;
const WORK = ["new bloom n=1e7 p=1%", "add random=3e6"];
const times = { "first picture": [], "adding, in the page": [], "adding, natively": [] };
const browser = await launch();

async function timed(name, work) {
  const start = performance.now();
  await work();
  times[name].push(performance.now() - start);
}

for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.addInitScript(() =>
    new MutationObserver(() => (window.drawn ??= performance.now())).observe(document, {
      subtree: true,
      attributeFilter: ["data-moving"],
    }),
  );
  const visit = await new Visit(page).open();
  times["first picture"].push(await page.evaluate(() => window.drawn));
  await timed("adding, in the page", () => visit.type(...WORK));
  await timed("adding, natively", () => native(tmpdir(), ...WORK));
  await page.close();
}
await browser.close();
console.log(`size: ${statSync(process.env.HASHSCOPE_PAGE).size} bytes`);
for (const [name, each] of Object.entries(times))
  console.log(`${name}: median ${Math.round(each.sort((a, b) => a - b)[ROUNDS >> 1])} ms`);
