// Files, saved work, reloads, links and handouts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ADDRESS, folderFor, native, useChromium, Visit, visitor } from "./visit.mjs";

useChromium();

const linkTo = (...commands) => `${ADDRESS}#run=${encodeURIComponent(commands.join("\n"))}`;

async function sharedLink(visit) {
  await visit.click("Share");
  return visit.page.getByRole("textbox", { name: "link" }).inputValue();
}

test("the page is one file of at most 4 MB, carries its licences, and works from a static host", async (t) => {
  const page = readFileSync(process.env.HASHSCOPE_PAGE);
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(page);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const visit = await visitor(t, {}, `http://127.0.0.1:${server.address().port}/a.html`);
  assert.match(await visit.type("new bloom", "add 北京"), /Added 1 key/);
  assert.deepEqual(asked, ["/a.html"]);
  assert.ok(statSync(process.env.HASHSCOPE_PAGE).size <= 4e6);
  assert.match(page.toString(), /GLib \d[^]*GNU LESSER GENERAL PUBLIC LICENSE[^]*Nettle \d/);
});

test("objects, files and a lesson's page survive reloads, saved or not", async (t) => {
  const visit = await visitor(t);
  await visit.bring({ "城市.txt": "北京\n上海\n" });
  await visit.type("new bloom seen", "add file=城市.txt", "save work.txt", "lesson bloom", "turn 7");
  await visit.reload();
  assert.match(await visit.page.getByRole("img").getAttribute("aria-label"), /^Page 7 /);
  await visit.type("lesson off");
  await visit.bring({ "城市.txt": "广州\n" });
  await visit.reload();
  await visit.reload();
  assert.match(await visit.log(), /Brought back 1 object\./);
  assert.match(await visit.type("undo"), /nothing to undo/);
  assert.match(await visit.type("lesson tour", "lesson off", "test @seen 上海"), /上海: maybe/);
  assert.match(await visit.type("distinct 城市.txt"), /1 different/);
});

test("two tabs do not overwrite each other's work", async (t) => {
  const first = await visitor(t);
  await first.type("new bloom one", "add apple");
  const second = await new Visit(await first.page.context().newPage()).open();
  await second.type("new bloom two", "add pear");
  await second.page.close();
  await first.reload();
  await first.type("list");
  assert.match(await first.description(), /one[^]*two/);
  assert.doesNotMatch(await first.description(), /recovered/);
});

test("a dropped file is read, in any encoding, and what a command writes is read by the next", async (t) => {
  const visit = await visitor(t);
  const dataTransfer = await visit.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array([0xb1, 0xb1, 0xbe, 0xa9, 10])], "gbk.txt"));
    return transfer;
  });
  await visit.page.dispatchEvent("canvas", "drop", { dataTransfer });
  await visit.page.getByText("gbk.txt is here now").waitFor();
  assert.match(await visit.type("new bloom", "add file=gbk.txt encoding=gb18030", "test 北京"), /北京: maybe/);
  assert.match(await visit.type("generate range=1..300000 out=a.txt", "distinct a.txt mem=1MiB"), /300,000 different/);
});

test("saved work goes to the native program and back", async (t) => {
  const visit = await visitor(t);
  const folder = folderFor(t);
  await visit.bring({ "keys.txt": "北京\n" });
  await visit.type("new bloom seen", "add file=keys.txt", "add random=20");
  writeFileSync(join(folder, "keys.txt"), "北京\n");
  writeFileSync(join(folder, "work.txt"), await visit.downloadBy(() => visit.click("Export", /Saved work/)));
  mkdirSync(join(folder, "data"));
  writeFileSync(join(folder, "data/more.txt"), "上海\n");
  assert.match(native(folder, "run work.txt", "test 北京", "add file=data/more.txt", "save back.txt"), /北京: maybe/);
  const other = await visitor(t);
  await other.bring({ "back.txt": readFileSync(join(folder, "back.txt")), "keys.txt": "北京\n", "more.txt": "上海\n" });
  assert.match(await other.type("test 上海", "add mine"), /Added/);
  await other.bring({ "back.txt": readFileSync(join(folder, "back.txt")) });
  assert.match(await other.type("test mine"), /mine: maybe/);
  assert.match(await other.type("test 上海"), /上海: maybe/);
});

test("exports are downloaded, and other programs read them", async (t) => {
  const visit = await visitor(t);
  const folder = folderFor(t);
  const exported = (command) => visit.downloadBy(() => visit.type(command));
  await visit.type("new bloom m=32", 'add "<北京&>"');
  const png = await exported("export a.png size=800x450");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 800, 450]);
  assert.match((await exported("export a.gif size=320x180")).toString("latin1"), /^GIF89a/);
  assert.match((await exported("export a.tsv")).toString(), /^\w+\t/);
  const svg = (await exported("export a.svg")).toString();
  const text = await visit.page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
    svg,
  );
  assert.match(text, /<北京&>/);
  assert.doesNotMatch(text, /error/);
  writeFileSync(join(folder, "a.pdf"), await exported("lesson tour out=a.pdf"));
  const slides = /as (\d+) slides/.exec(await visit.log())[1];
  assert.match(
    execFileSync("sh", ["-c", "pdfinfo a.pdf 2>&1"], { cwd: folder }).toString(),
    new RegExp(`^Title:.*tour[^]*Pages: +${slides}\n`),
  );
});

test("a class's sheets are downloaded as one ZIP file", async (t) => {
  const visit = await visitor(t);
  const folder = folderFor(t);
  await visit.bring({ "class.txt": "张三\nAnn\n" });
  await visit.type('homework crawler linear roster=class.txt secret="blue kites in May" out=week');
  writeFileSync(join(folder, "week.zip"), await visit.downloadBy(() => visit.click(/as ZIP/)));
  execFileSync("python3", ["-m", "zipfile", "-e", "week.zip", "."], { cwd: folder });
  assert.match(native(folder, 'mark week secret="blue kites in May"'), /张三[^]*Marked 2 sheets/);
});

test("a link brings the same picture to someone else, without the other objects", async (t) => {
  const visit = await visitor(t);
  await visit.type(
    "new bloom private",
    "add secret",
    "generate range=1..9 out=n.txt",
    "new bloom m=64",
    "add 北京 a+b&c%",
    "add file=n.txt",
    "add random=3",
    "test plum",
    "back",
  );
  const link = await sharedLink(visit);
  assert.doesNotMatch(link, /secret/);
  const other = await visitor(t, {}, link);
  assert.equal(await other.description(), await visit.description());
  assert.match(await other.log(), /> test plum\s+plum: /);
  await other.type("size bloom n=1e6 p=1%");
  assert.match(await sharedLink(other), /#run=size%20bloom[^A]*$/);
  await other.page.keyboard.press("Escape");
  await other.type("lesson lsh", "turn 4");
  assert.match(await sharedLink(other), /#lesson=lsh&page=4$/);
  await other.open(`${ADDRESS}#lesson=lsh&page=5`);
  assert.match(await other.page.getByRole("img").getAttribute("aria-label"), /^Page 5 /);
});

test("a link cannot change the visitor's objects or files", async (t) => {
  const visit = await visitor(t);
  await visit.type("new bloom seen", "add apple", "generate range=1..3 out=mine.txt");
  for (const last of [
    "drop other",
    "undo\nundo\nundo",
    "generate range=1..9 out=mine.txt",
    "save ./mine.txt",
    "recover discard=yes",
  ]) {
    await visit.open(linkTo("new bloom seen", "add pear", last));
    assert.ok((await visit.page.locator(".failed").count()) > 0, last);
  }
  await visit.open(linkTo("new bitmap seen", "drop seen"));
  await visit.reload();
  assert.match(await visit.type("test @seen apple"), /apple: maybe/);
  assert.match(await visit.type("test @seen pear"), /pear: no/);
  assert.match(await visit.type("test @seen_link pear"), /pear: maybe/);
  assert.match(await visit.type("distinct mine.txt"), /3 different/);
});

test("a link's text stays text, however it is spelled", async (t) => {
  const visit = await visitor(
    t,
    {},
    `${linkTo("new bloom", 'add "<script>throw 1</script>"', "say <b>x</b>")}%0Atest%20100%`,
  );
  assert.match(await visit.log(), /<script>throw 1<\/script>[^]*100%: no/);
  await visit.page.evaluate(() => (location.hash = `lesson=${encodeURIComponent("tour out=x.md\ndrop bloom")}`));
  await visit.page.locator(".failed").waitFor();
  assert.match(await visit.type("test @bloom a"), /a: no/);
});

test("a lecture is handed out as one page, with its image and data but none of the teacher's other files", async (t) => {
  const visit = await visitor(t);
  const folder = folderFor(t);
  const lecture = join(folder, "课");
  mkdirSync(join(lecture, "images"), { recursive: true });
  native(lecture, "new bloom", "export images/a.png theme=light size=640x360");
  writeFileSync(join(lecture, "keys.txt"), "北京\n");
  writeFileSync(join(lecture, "marks.txt"), "private\n");
  writeFileSync(
    join(lecture, "talk.md"),
    "# 布隆 `</script>`\n\n## An image\n\n![a filter](images/a.png)\n\n## Keys\n\n```hashscope\nnew bloom\nadd file=keys.txt\n```\n",
  );
  await visit.page.locator("#folder-picker").setInputFiles(lecture);
  await visit.page.getByRole("combobox").waitFor();
  await visit.type("turn 2");
  const page = await visit.downloadBy(() => visit.click("Export", /A page with this lecture/));
  assert.doesNotMatch(page.toString(), /marks\.txt/);
  writeFileSync(join(folder, "talk.html"), page);
  const student = await visitor(t, {}, pathToFileURL(join(folder, "talk.html")).href);
  assert.match(await student.page.title(), /布隆 .*<\/script>/);
  await student.type("turn 2");
  assert.equal(await student.pixels(), await visit.pixels());
  await student.type("turn 3");
  assert.match(await student.description(), /北京/);
  await student.type("lesson off", "add 上海");
  await student.open();
  assert.match(await student.type("test 北京"), /北京: maybe/);
  await visit.bring({ "talk.md": "## Edited\n\n![a filter](images/a.png)\n\n```hashscope\nnew bloom\n```\n" }, "课");
  assert.match(await visit.description(), /Edited/);
});
