/** Random Markdown around links, made to sit on the edges of CommonMark's rules. */
export function randomMarkdown({ pick, times, below }, destinations) {
  const to = () => pick(destinations);
  const inline = () =>
    pick([
      () => `[text](${to()})`,
      () => `[text](${to()} "a title")`,
      () => `[text]( <${to()}> )`,
      () => `![alt](${to().replace(/.*#.*/, "a.md")})`,
      () => `[![alt](${to().replace(/.*#.*/, "a.md")})](${to()})`,
      () => `[a [b] c](${to()})`,
      () => `[two\nlines](\n${to()})`,
      () => `\\[text](${to()})`,
      () => `\`[text](${to()})\``,
      () => `<!-- [text](${to()}) -->`,
      () => `*[text](${to()})*`,
      () => `[text] (${to()})`,
      () => `[text][${pick(["one", "TWO"])}]`,
      () => pick(["[one]", "[two][]", "`", "``", "[", "]", "(", ")", "<b>", "word", "word"]),
    ])();
  const line = () => times(1 + below(3), inline).join(" ");
  const block = () =>
    pick([
      line,
      line,
      () => `- ${line()}\n  - ${line()}`,
      () => `> ${line().replaceAll("\n", "\n> ")}`,
      () => `    ${line()}`,
      () => `\`\`\`\n${line()}\n\`\`\``,
      () => `<div>\n${line()}\n</div>`,
      () => `<!--\n\n${line()}\n\n-->`,
      () => `${pick(["#", "##", "> #", "- ##"])} ${pick(["Green tea", "Green *tea*", "`Black` & white!", "Café 茶"])}`,
      () => `${pick(["Green tea", "Oolong"])}\n${pick(["===", "---"])}`,
      () => `${pick(["", "> ", "- "])}[${pick(["one", "two"])}]:${pick([" ", "\n  "])}${to()}`,
      () => pick(["```", "~~~", "---"]),
    ])();
  return `${times(2 + below(8), () => block() + pick(["\n\n", "\n\n", "\n"])).join("")}`;
}
