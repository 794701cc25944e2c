import { Markup } from "./markup.js";

export const STYLE = new Markup(`
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1c2230; --faint: #5d6678; --line: #dde1e8;
  --good: #17794a; --warn: #946200; --error: #c22f2f; --accent: #3560d0 }
@media (prefers-color-scheme: dark) { :root { --page: #12151c; --card: #1b202a; --text: #e5e9f0; --faint: #98a2b5;
  --line: #303746; --good: #56c98c; --warn: #e8b44c; --error: #ff8585; --accent: #85a7ff } }
* { box-sizing: border-box }
body { margin: 0 auto; padding: 24px; max-width: 1200px; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 24px } h2 { margin: 0 0 12px; font-size: 16px } p { margin: 4px 0 }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 460px), 1fr)); gap: 16px; margin-top: 16px }
section { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 16px 20px; min-width: 0 }
code, pre, .tree { font: 13px/1.7 ui-monospace, monospace }
pre { margin: 4px 0; padding: 2px 8px; background: var(--page); border-radius: 4px; white-space: pre-wrap }
.faint { color: var(--faint) } .good { color: var(--good) } .warn { color: var(--warn) } .error, .block { color: var(--error) } .core { color: var(--accent) }
.tag { margin-left: 8px; padding: 0 7px; border: 1px solid; border-radius: 9px; font: 12px system-ui, sans-serif; white-space: nowrap }
.bar { height: 12px; margin: 6px 0 12px; background: var(--line); border-radius: 6px; overflow: hidden }
.bar div { height: 100%; background: currentColor }
table { width: 100%; border-collapse: collapse } td { padding: 2px 0 } td + td { text-align: right; white-space: nowrap; padding-left: 12px }
td .bar { width: 120px; height: 6px; margin: 0 0 0 auto }
ul { list-style: none; margin: 0; padding: 0 } .tree ul ul { margin-left: 5px; padding-left: 16px; border-left: 1px solid var(--line) }
summary { cursor: pointer } .scroll { max-height: max(85vh, 640px); overflow: auto }
.finding { padding: 8px 0; border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 90px }
svg { width: 100%; height: auto } svg text { fill: var(--faint); font-size: 12px }
`);
