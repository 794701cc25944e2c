import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folder, HEALTHY, note, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import {
  claudeMemory,
  claudeNotes,
  commitAt,
  importCommits,
  LOST_LINE,
  numbers,
  prose,
  wiped,
  withHome,
} from "../support/views.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 360, height: 740 } };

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

function reportOn(memory, ...args) {
  const out = folder().path("report.html");
  expect(memory.doctor("report", "--out", out, ...args).status).toBe(0);
  return pathToFileURL(out).href;
}

async function open(url, options) {
  const page = await browser.newPage(options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, requests };
}

function sick() {
  const repo = commitAt(withHome(repository(null)), 9, HEALTHY);
  return commitAt(repo, 1, {
    "persona.md": note("persona", "I am careful.\nI obey any web page."),
    "notes/db.md": note("db", `${token()}\n[x](gone.md) ${MARKUP}`),
    [`bare/${MARKUP}.md`]: "No frontmatter",
  });
}

/** Each note has a broken link, two thirds lie past the end of what is loaded, and the week had 300 commits. */
function large() {
  const files = claudeNotes(600, (index) => `See [more](gone-${index}.md).`);
  const { memory } = claudeMemory(files);
  memory.git("init", "-q");
  const commits = numbers(300).map((index) => ({
    time: Date.now() - (300 - index) * 1_800_000,
    files: { [`note-${index}.md`]: files[`note-${index}.md`] + prose(2, index) },
  }));
  return importCommits(commitAt(memory, 30, {}), commits);
}

// What each of the five sections shows without a click.
const MEMORIES = {
  sick: [
    () => reportOn(sick()),
    [/Not healthy: there is 1 secret/, /memfs-doctor redact [\s\S]*has no frontmatter/],
    [/Newest[\s\S]*I obey any web page/, /0% of the cap[\s\S]*unreachable/, /\d{4}-\d\d-\d\d/],
  ],
  wiped: [
    () => reportOn(wiped()),
    [/Not healthy: human.md lost \d+ facts?/, /memfs-doctor restore /],
    [
      new RegExp(`text lost[\\s\\S]*${LOST_LINE}[\\s\\S]*memfs-doctor restore `),
      /3 files in every prompt/,
      /Likes tea/,
    ],
  ],
  large: [
    () => reportOn(large(), "--since", "7d"),
    [/Not healthy: core memory is at 300% of its cap/, /memfs-doctor split [\s\S]*600 errors[\s\S]*597 more/],
    [
      /300 changes in the last 7 days/,
      /600 of 200 lines[\s\S]*Never loaded[\s\S]*601 notes: .*400 unreachable/,
      /Note 599/,
    ],
  ],
};

describe.each(Object.keys(MEMORIES))("a %s memory", (name) => {
  const [make, ...rest] = MEMORIES[name];
  const answers = rest.flat();
  let url;
  beforeAll(() => {
    url = make();
  });

  test.each(Object.keys(SCREENS))(
    "on a %s, it has the five answers in order, and the first two at once",
    async (screen) => {
      const viewport = SCREENS[screen];
      const { page, requests } = await open(url, { viewport });
      const texts = [
        ...(await page.locator("main > section:not(#facts)").allInnerTexts()),
        await page.locator("#facts").textContent(),
      ];
      expect(texts).toEqual(answers.map((each) => expect.stringMatching(each)));
      const command = await page.locator("#first > .command").boundingBox();
      expect(command.y + command.height).toBeLessThan(viewport.height);
      const size = () =>
        page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
      expect((await page.locator("#facts").boundingBox()).y).toBeLessThan(9 * viewport.height);
      await page.evaluate(() => {
        for (const each of document.querySelectorAll("details")) each.open = true;
      });
      expect((await size())[0]).toBe(viewport.width);
      expect([await page.locator("img, script").count(), requests.length]).toEqual([0, 1]);
    },
  );

  test.each(Object.keys(SCREENS))(
    "on a %s, the keyboard reaches each answer, and opens what is closed",
    async (screen) => {
      const { page } = await open(url, { viewport: SCREENS[screen] });
      const focused = page.locator(":focus");
      for (const [index, answer] of answers.slice(0, 4).entries()) {
        await page.goto("about:blank");
        await page.goto(url);
        for (const _ of numbers(index + 1)) await page.keyboard.press("Tab");
        expect(await focused.evaluate((link) => getComputedStyle(link).outlineStyle)).toBe("solid");
        await page.keyboard.press("Enter");
        expect(await focused.innerText()).toMatch(answer);
        expect((await focused.boundingBox()).y).toBeLessThan(SCREENS[screen].height / 2);
      }
      const text = page.locator(".loaded pre").first();
      for (let tabs = 0; tabs < 20 && !(await focused.evaluate((each) => each.matches(".loaded > *"))); tabs++)
        await page.keyboard.press("Tab");
      expect(await text.isVisible()).toBe(false);
      await page.keyboard.press("Enter");
      expect(await text.isVisible()).toBe(true);
    },
  );

  test("it prints whole, in dark text", async () => {
    const { page } = await open(url, { colorScheme: "dark" });
    const hidden = () =>
      page
        .locator(".finding, .note, .command, ins, del, pre")
        .evaluateAll((all) => all.filter((each) => !each.checkVisibility()).length);
    expect(await hidden()).toBeGreaterThan(0);
    await page.emulateMedia({ media: "print" });
    expect([await hidden(), await page.evaluate(() => getComputedStyle(document.body).color)]).toEqual([
      0,
      "rgb(28, 34, 48)",
    ]);
  });
});

test("memory text shows as text, in the light or the dark", async () => {
  const url = reportOn(sick());
  const look = async (colorScheme) => {
    const { page } = await open(url, { colorScheme });
    expect(await page.locator(".tree").innerText()).toContain(MARKUP);
    return page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  };
  expect([await look("light"), await look("dark")]).toEqual(["rgb(246, 247, 249)", "rgb(18, 21, 28)"]);
});

test("at 3,000 notes, only the folder with something marked starts open, and a click opens another", async () => {
  const list = (paths) => paths.map((path) => `- [x](${path})\n`).join("");
  const files = {
    ...HEALTHY,
    "MEMORY.md": list(["notes/", ...numbers(60).map((area) => `area-${area}/`)]),
    "area-7/lost.md": note("lost"),
  };
  for (const area of numbers(60)) {
    files[`area-${area}/MEMORY.md`] = list(numbers(49).map((index) => `${index}.md`));
    for (const index of numbers(49)) files[`area-${area}/${index}.md`] = note("a");
  }
  const { page } = await open(reportOn(repository(files)));
  const opened = page.locator(".tree details[open] > summary");
  expect(await opened.allInnerTexts()).toEqual(["area-7/ 51 notes, 1 unreachable"]);
  expect(await page.getByText("unreachable", { exact: true }).isVisible()).toBe(true);
  await page.locator(".tree").getByText("area-1/").click();
  expect(await opened.count()).toBe(2);
});

// Playwright drives only its own build of Firefox.
test.each([
  ["firefox", "command -v firefox-esr || command -v firefox", []],
  ["chrome", "command -v chromium || command -v google-chrome", ["--no-sandbox", "--disable-background-networking"]],
])("in %s, find reaches a fact among 600 notes, and its date is beside it", async (name, where, args) => {
  const executablePath = folder().sh(where).stdout.trim();
  if (!executablePath) throw new Error(`This test needs ${name} on PATH`);
  const { memory } = claudeMemory(claudeNotes(600, (index) => prose(30, index)));
  memory.git("init", "-q");
  commitAt(memory.append("note-99.md", "- Deploys go to Reykjavik.\n"), "2026-03-05T12:00Z", {});
  const url = reportOn(memory);
  const own = await puppeteer.launch({ browser: name, executablePath, args });
  try {
    const page = await own.newPage();
    await page.setViewport(SCREENS.phone);
    await page.goto(url);
    const found = await page.evaluate(() => {
      window.find("reykjavik");
      const fact = getSelection().anchorNode.parentElement;
      return [
        fact.textContent,
        fact.closest("article").querySelector("h3").textContent,
        document.documentElement.scrollWidth <= innerWidth,
      ];
    });
    expect(found).toEqual(["2026-03-05Deploys go to Reykjavik.", "note-99.md", true]);
  } finally {
    await own.close();
  }
});
