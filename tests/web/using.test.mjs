// The picture, the prompt and the menus.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folderFor, native, PHONE, useChromium, visitor } from "./visit.mjs";

useChromium();

test("commands say what the native program says", async (t) => {
  const visit = await visitor(t);
  const commands = [
    "new bloom m=1000",
    "add 北京 上海",
    "add random=200",
    "hunt",
    "measure",
    "new minhash",
    "add sample=chinese",
    "pairs",
  ];
  const said = native(folderFor(t), ...commands);
  await visit.type(...commands);
  const sentences = await visit.page.locator(".entry > .echo + p").allInnerTexts();
  assert.equal(sentences.length, commands.length);
  for (const sentence of sentences) assert.ok(said.replaceAll("`", "").includes(sentence), sentence);
});

test("a newcomer gets through a lesson with buttons alone", async (t) => {
  const visit = await visitor(t);
  const pictures = new Set();
  await visit.click("Lessons", /lesson tour/);
  const pages = await visit.page.getByRole("option").count();
  while (await visit.page.getByRole("button", { name: "Next" }).isVisible()) {
    assert.ok(!pictures.has(await visit.pixels()));
    pictures.add(await visit.pixels());
    await visit.click("Next");
  }
  assert.ok(pages > 3 && pictures.size >= pages);
  await visit.click("Finish");
  assert.match(await visit.log(), /No lesson is playing/);
});

test("every page of every lesson is drawn and described", async (t) => {
  const visit = await visitor(t);
  await visit.click("Lessons");
  const lessons = await visit.page.locator(".item span").allInnerTexts();
  await visit.page.keyboard.press("Escape");
  assert.equal(lessons.length, 12);
  for (const lesson of lessons) {
    await visit.type(lesson);
    for (const [i, title] of (await visit.page.getByRole("option").allInnerTexts()).entries()) {
      await visit.page.getByRole("combobox").selectOption({ index: i });
      await visit.rest();
      assert.ok((await visit.description()).includes(title.replace(/^\d+\. /, "")), title);
    }
  }
  assert.equal(await visit.page.locator(".failed").count(), 0, await visit.log());
});

test("every structure's suggestions work", async (t) => {
  const visit = await visitor(t);
  await visit.click("Structures");
  const kinds = await visit.page.locator(".item b").allInnerTexts();
  await visit.page.keyboard.press("Escape");
  assert.ok(kinds.length >= 16);
  for (const kind of kinds) {
    await visit.click("Structures", new RegExp(`^${kind} `));
    const tried = ["undo"];
    const untried = async () =>
      (await visit.page.locator("#suggestions button").allInnerTexts()).find((tip) => !tried.includes(tip));
    for (let tip = await untried(); tip !== undefined; tip = await untried()) {
      tried.push(tip);
      await visit.click(tip);
    }
    assert.ok(tried.length > 4, kind);
  }
  assert.deepEqual(await visit.page.locator(".entry.failed").allInnerTexts(), []);
});

test("on a phone, a key is added and a drill answered without a command, and nothing overflows", async (t) => {
  const visit = await visitor(t, PHONE);
  await visit.click("Make a Bloom filter");
  await visit.page.getByRole("textbox", { name: "A key" }).fill("北京 m=3");
  await visit.click("Add");
  assert.match(await visit.log(), /Added 1 key/);
  await visit.click("Lessons", /lesson tour/, "Drills", /drill phones/, /^[a-d]\) a bitmap$/);
  await visit.page.getByRole("textbox", { name: "Your answer" }).fill("1 byte");
  await visit.click("Check");
  assert.match(await visit.log(), /too little/);
  await visit.click("Show the solution", "More", "View", /theme/);
  assert.match(await visit.description(), /The solution/);
  const sizes = await visit.page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    return [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
      canvas.width,
      canvas.clientHeight > 300,
    ];
  });
  assert.deepEqual(sizes, [390, 750, 3 * 390, true]);
});

test("study goes on by buttons and by Enter, and progress survives a reload", async (t) => {
  const visit = await visitor(t);
  await visit.click("Drills", /^Study/, /a hash set$/);
  assert.match(await visit.log(), /Try once more/);
  await visit.click(/a bitmap$/, "Show the solution");
  assert.match(await visit.description(), /Say it aloud/);
  await visit.type("", "answer", "");
  assert.match(await visit.description(), /Question 2/);
  await visit.reload();
  assert.match(await visit.type("progress"), /weakest topic is bitmaps/);
});

test("a hint is a button, and stepping through a solution does not leave the drill", async (t) => {
  const visit = await visitor(t);
  await visit.type("drill runs seed=3");
  await visit.click("Hint");
  assert.match(await visit.log(), /Hint: Each run/);
  await visit.click("Show the solution");
  assert.match(await visit.type("step", "step"), /Step 1 of/);
  assert.match(await visit.description(), /Merge the runs/);
  await visit.click("Next");
  assert.match(await visit.description(), /The follow-up/);
});

test("an error points at its word, and markup stays text", async (t) => {
  const visit = await visitor(t);
  await visit.type("new bloom", "set m=64 k=很多");
  assert.equal(await visit.page.locator("mark").innerText(), "k=很多");
  assert.match(await visit.type('test "<img src=x onerror=alert(1)>"'), /<img src=x/);
  assert.equal(await visit.page.locator("img").count(), 0);
});

test("the prompt completes words, keeps a history, and leaves Enter to an input method", async (t) => {
  const visit = await visitor(t);
  const { keyboard } = visit.page;
  const line = () => visit.page.locator("#command").inputValue();
  await keyboard.type("new blo");
  await keyboard.press("Tab");
  assert.equal(await line(), "new bloom ");
  await keyboard.press("Enter");
  await keyboard.type("add ");
  const session = await visit.page.context().newCDPSession(visit.page);
  await session.send("Input.imeSetComposition", { text: "beijing", selectionStart: 7, selectionEnd: 7 });
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await session.send("Input.insertText", { text: "北京" });
  assert.equal(await line(), "add 北京");
  await keyboard.press("Enter");
  await visit.rest();
  await visit.reload();
  await keyboard.press("ArrowUp");
  assert.equal(await line(), "add 北京");
});

test("the keyboard alone opens a lesson, turns its pages and moves a slider", async (t) => {
  const visit = await visitor(t);
  const press = async (...keys) => {
    for (const key of keys) {
      await visit.page.keyboard.press(key);
      await visit.rest();
    }
  };
  const reach = async (name) => {
    for (let i = 0; !(await visit.page.locator(`:focus${name}`).count()); i++) {
      assert.ok(i < 40, name);
      await press("Shift+Tab");
    }
  };
  await visit.type("new bloom k=3");
  await reach("[aria-label=k]");
  await press("ArrowRight", "ArrowRight");
  assert.match(await visit.log(), /set k=4[^]*set k=5/);
  await reach("#lessons");
  await press("Enter", "ArrowDown", "Enter", "PageDown", "PageDown", "PageDown");
  assert.match(await visit.log(), /lesson bitmap/);
  assert.doesNotMatch(await visit.page.getByRole("img").getAttribute("aria-label"), /^Page 1 /);
  assert.notEqual(await visit.page.locator("#announcer").textContent(), "");
});

test("the picture moves, and then costs nothing", async (t) => {
  const visit = await visitor(t, { reducedMotion: "no-preference" });
  const pictures = new Set();
  await visit.type("new bloom m=32");
  await visit.send("add apple");
  await visit.page.locator("[data-moving=true]").waitFor();
  while (await visit.page.locator("[data-moving=true]").count()) pictures.add(await visit.pixels());
  assert.ok(pictures.size > 2);
  assert.match(await visit.description(), /these are set: \d+/);
});

test("a pointer describes a cell, zooms a map and drags a slider", async (t) => {
  const visit = await visitor(t);
  await visit.type("new bloom m=1e6", "add random=1e5");
  const before = await visit.pixels();
  await visit.page.mouse.move(400, 180);
  await visit.rest();
  assert.notEqual(await visit.pixels(), before);
  await visit.page.mouse.wheel(0, -120);
  await visit.page.getByText(/show at=\d+ zoom=in/).waitFor();
  await visit.page.getByRole("slider", { name: "k", exact: true }).click({ position: { x: 120, y: 10 } });
  await visit.page.getByText(/set k=\d+/).waitFor();
});

test("the theme follows the system, and then the user's choice", async (t) => {
  const visit = await visitor(t, { colorScheme: "light" });
  const corner = () =>
    visit.page.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  assert.ok((await corner()) > 200);
  await visit.click("View", "Dark theme");
  await visit.reload();
  assert.ok((await corner()) < 50);
});

test("long work shows progress, and stops without losing the objects", async (t) => {
  const visit = await visitor(t);
  await visit.type("new bloom seen m=1e6", "add apple");
  await visit.send("test random=1e11");
  await visit.page.getByText(/Testing \d+%/).waitFor();
  await visit.click("Stop");
  assert.match(await visit.log(), /Interrupted/);
  assert.match(await visit.type("test apple"), /apple: maybe/);
});

test("running out of memory or of room for files is an error", async (t) => {
  const visit = await visitor(t);
  await visit.type("new bloom seen", "add apple");
  assert.match(await visit.type("new bloom m=2^36"), /is available/);
  assert.match(await visit.type("new table grow=50%", `add range=1..1e7 prefix=${"x".repeat(4000)}`), /memory/);
  assert.match(await visit.type(`generate range=1..1e6 prefix=${"x".repeat(4000)} out=big.txt`), /No space|room/);
  assert.match(await visit.type("test @seen apple"), /apple: maybe/);
});

test("if the program itself fails, it starts again with the objects", async (t) => {
  const visit = await visitor(t);
  await visit.type("new bloom seen", "add apple");
  await visit.page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { getImageData } = prototype;
    prototype.getImageData = () => {
      prototype.getImageData = getImageData;
      throw new RangeError("out of memory");
    };
  });
  await visit.send("export a.png");
  await visit.page.getByText("Brought back 1 object.").waitFor();
  assert.match(visit.faults.pop(), /out of memory/);
  assert.match(await visit.type("test apple"), /apple: maybe/);
});

test("what makes no sense here says why, and timings are a browser's", async (t) => {
  const visit = await visitor(t);
  assert.match(await visit.type("window off"), /part of the page/);
  assert.match(await visit.type("quit"), /close this tab/);
  assert.match(await visit.type("distinct -"), /no standard input/);
  assert.match(await visit.type("generate range=7..8 out=-"), /Name a file/);
  await visit.type("bench minhash rounds=2 panel=ladder");
  assert.match((await visit.log()) + (await visit.description()), /a browser/);
});

test("the page follows the browser's language, until another is chosen", async (t) => {
  const visit = await visitor(t, { locale: "zh-CN" });
  assert.match(await visit.page.locator("html").getAttribute("lang"), /^zh/);
  await visit.click("课程", /两分钟入门/, "下一页");
  assert.match(await visit.description(), /每个数各占一位/);
  await visit.click("语言", /English/);
  await visit.reload();
  assert.match(await visit.type("new bloom"), /Made a Bloom filter/);
});
