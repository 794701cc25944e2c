import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { folder, HEALTHY, note, repository } from "../support/folder.js";

const MARKUP = "<img src=x onerror=alert(1)>";
let browser;

beforeAll(async () => {
  const executablePath = folder().sh("command -v chromium || command -v google-chrome").stdout.trim();
  if (!executablePath) throw new Error("This test needs chromium or google-chrome on PATH");
  browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update"],
  });
});

afterAll(() => browser?.close());

async function open(files, options) {
  const out = folder().path("report.html");
  repository({ ...HEALTHY, ...files }).doctor("report", "--out", out);
  const page = await browser.newPage(options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(out).href);
  return { page, requests };
}

test("memory text shows as text, and the page loads nothing", async () => {
  const { page, requests } = await open({ [`notes/${MARKUP}.md`]: note("a", `[x](gone.md) ${MARKUP}`) });
  expect(await page.locator(".tree").innerText()).toContain(MARKUP);
  expect([await page.locator("img, script").count(), requests.length]).toEqual([0, 1]);
});

test("it follows the light or dark setting, and fits a phone", async () => {
  const look = async (colorScheme) => {
    const { page } = await open({}, { colorScheme, viewport: { width: 390, height: 800 } });
    return page.evaluate(() => [getComputedStyle(document.body).backgroundColor, document.documentElement.scrollWidth]);
  };
  expect([await look("light"), await look("dark")]).toEqual([
    ["rgb(246, 247, 249)", 390],
    ["rgb(18, 21, 28)", 390],
  ]);
});

test("at 3,000 files, only the folders with findings start open, and a click opens another", async () => {
  const numbers = (length) => Array.from({ length }, (_, index) => index);
  const list = (paths) => paths.map((path) => `- [x](${path})\n`).join("");
  const files = {
    "MEMORY.md": list(["notes/", ...numbers(60).map((area) => `area-${area}/`)]),
    "area-7/lost.md": note("lost"),
  };
  for (const area of numbers(60)) {
    files[`area-${area}/MEMORY.md`] = list(numbers(49).map((index) => `${index}.md`));
    for (const index of numbers(49)) files[`area-${area}/${index}.md`] = note("a");
  }
  const { page } = await open(files);
  expect(await page.locator(".tree details[open] > summary").allInnerTexts()).toEqual(["area-7/ 51 files, 1 finding"]);
  expect(await page.getByText("orphan").isVisible()).toBe(true);
  await page.getByText("area-8/").click();
  expect(await page.locator(".tree details[open]").count()).toBe(2);
});
